"""Fixtures for the chapters' tests."""

from importlib import import_module

import pytest


@pytest.fixture(scope="session")
def ten(data):
    """The ten borrowers' features and labels, as arrays."""
    listing = import_module("treebook.lessons.listings.ten_borrowers")
    return listing.X_ten.to_numpy(), listing.y_ten.to_numpy()
