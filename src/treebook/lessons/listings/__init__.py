"""Short scripts that several chapters print in full. A sample includes one by importing it."""
