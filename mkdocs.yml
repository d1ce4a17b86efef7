site_name: treebook
theme:
  name: material
  font: false

extra_css:
  - assets/css/palette.css
  - assets/css/figures.css
  - assets/css/exercises.css

extra_javascript:
  - path: assets/js/exercises/main.js
    type: module

# The wording of the drills, which reaches the site through the chapters.
exclude_docs: /drills/

hooks:
  - scripts/hook.py

validation:
  nav:
    omitted_files: warn
  links:
    absolute_links: warn
    anchors: warn
    unrecognized_links: warn

markdown_extensions:
  - treebook.pages.extension
  - admonition
  - attr_list
  - def_list
  - md_in_html
  - tables
  - toc:
      permalink: true
  - pymdownx.details
  - pymdownx.highlight
  - pymdownx.superfences
  - pymdownx.arithmatex:
      generic: true
