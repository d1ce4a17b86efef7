site_name: treebook
site_url: !ENV [TREEBOOK_SITE_URL, null]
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

nav:
  - index.md
  - Part I. The lesson:
      - chapters/01-how-a-tree-decides.md
      - chapters/02-the-loans.md
      - chapters/03-one-tree.md
      - chapters/04-random-forest.md
      - chapters/05-practice.md
      - labs/lending-club.md
  - Part II. From scratch:
      - reference/numpy-primer.md
      - chapters/06-tree-from-scratch.md
      - chapters/07-pruning.md
      - chapters/08-regression-trees.md
      - chapters/09-bagging.md
      - chapters/10-adaboost.md
      - chapters/11-gradient-boosting.md
      - playground.md
  - Part III. Using it well:
      - chapters/12-finding-defaulters.md
      - chapters/13-feature-importance.md
      - chapters/14-your-own-data.md
      - Example report: examples/titanic-report.md
  - Part IV. The models that people use:
      - chapters/15-xgboost.md
      - chapters/16-categories.md
      - chapters/17-tuning.md
      - chapters/18-explaining.md
      - chapters/19-project.md
      - reference/checklist.md
  - Widgets:
      - widgets/tree-builder.md
      - widgets/default-rate.md
      - widgets/depth-dial.md
      - widgets/forest-vote.md
      - widgets/best-cut.md
      - widgets/recursion-steps.md
      - widgets/pruning-dial.md
      - widgets/rate-staircase.md
      - widgets/forest-boundary.md
      - widgets/bias-variance.md
      - widgets/boosting-rounds.md
      - widgets/residual-steps.md
      - widgets/threshold-cost.md
      - widgets/column-shuffle.md
      - widgets/xgboost-split.md
      - widgets/category-split.md
      - widgets/winners-curse.md
      - widgets/shapley-waterfall.md
      - widgets/california-map.md
  - Reference:
      - reference/why-different.md
      - reference/glossary.md
      - reference/formulas.md
      - reference/questions.md
      - reference/reading.md
      - reference/api.md
      - reference/report.md
      - reference/teachers.md
      - reference/answers.md
      - reference/authors.md
      - reference/speed.md
      - reference/credits.md

extra_css:
  - assets/css/fonts.css
  - assets/css/palette.css
  - assets/css/theme.css
  - assets/css/text.css
  - assets/css/code.css
  - assets/css/maths.css
  - assets/css/glossary.css
  - assets/css/home.css
  - assets/css/figures.css
  - assets/css/exercises.css
  - assets/css/python.css
  - assets/css/report.css
  - assets/css/formula-sheet.css
  - assets/css/checklist.css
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

plugins:
  - search
  - treebook:
      lessons: treebook:lessons
      record: treebook:record/accepted
      language: [treebook.book.blocks, treebook.book.text, treebook.report.page.block]
      data_sets: treebook.book.data
      python: true
      coding: treebook.book.coding
      slides: slides

validation:
  nav:
    omitted_files: warn
  links:
    absolute_links: warn
    anchors: warn
    unrecognized_links: warn

markdown_extensions:
  # Only Zensical, which runs no plugin, needs this line.
  - treebook.press.zensical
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
