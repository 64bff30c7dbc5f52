"""A project's settings, waivers and baseline, and an audit that follows them."""
