site_name: treebook
site_description: >-
  Decision trees, random forests and boosting, worked by hand, coded from scratch and
  tried on real loans.

theme:
  name: material
  custom_dir: docs/overrides
  font: false
  logo: assets/logo.svg
  favicon: assets/logo.svg
  features:
    - content.code.copy
    - navigation.footer
    - navigation.sections
    - search.highlight
    - toc.follow
  palette:
    - media: "(prefers-color-scheme: light)"
      scheme: default
      primary: custom
      accent: custom
      toggle:
        icon: material/weather-night
        name: Switch to the dark theme
    - media: "(prefers-color-scheme: dark)"
      scheme: slate
      primary: custom
      accent: custom
      toggle:
        icon: material/white-balance-sunny
        name: Switch to the light theme

extra_css:
  - assets/css/fonts.css
  - assets/css/palette.css
  - assets/css/theme.css
  - assets/css/text.css
  - assets/css/code.css
  - assets/css/maths.css
  - assets/css/glossary.css
  - assets/css/figures.css
  - assets/css/exercises.css
  - assets/css/report.css
  - assets/css/print.css

extra_javascript:
  - path: assets/js/page/main.js
    type: module
  - path: assets/js/exercises/main.js
    type: module

# The drills' wording and the theme's template reach the site through the pages.
exclude_docs: |
  /drills/
  /overrides/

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
  - smarty:
      smart_dashes: false
  - tables
  - toc:
      permalink: true
      toc_depth: 3
  - pymdownx.details
  - pymdownx.highlight
  - pymdownx.superfences
  - pymdownx.arithmatex:
      generic: true
