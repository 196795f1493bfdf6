# The manual's site. build_site.py adds the folders, and the navigation from docs/README.md.
site_name: Diorama
# The site loads nothing from elsewhere, and all but its search works without a server.
use_directory_urls: false
theme:
  name: material
  font: false
  features: [content.code.copy, navigation.footer, navigation.sections]
extra_css: [wide.css]
plugins: [search]
markdown_extensions:
  - tables
  - toc: {permalink: true}
  - pymdownx.highlight
  - pymdownx.superfences

strict: true
validation:
  omitted_files: warn
  absolute_links: warn
  unrecognized_links: warn
  anchors: warn
