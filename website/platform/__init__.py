"""The four ports in a browser. `website.main` hands them what they need of JavaScript."""
