"""The site: this program in a browser, as a full peer. `make site` builds it into static files.

The page is in `page/`, and runs `website.main` on Pyodide in a worker. No installed copy of the
game has or needs this package.
"""
