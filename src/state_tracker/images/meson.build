state_tracker_sources += files()
