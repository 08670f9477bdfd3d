gl_api_commands += files()
