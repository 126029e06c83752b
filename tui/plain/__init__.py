"""Line mode: sentences and numbered choices, for screen readers, dumb terminals and scripts."""
