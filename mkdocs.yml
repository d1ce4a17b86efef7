site_name: treebook
theme:
  name: material
  font: false

extra_css:
  - assets/css/palette.css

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
