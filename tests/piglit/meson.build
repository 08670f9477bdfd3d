test('piglit_expectations', python, args: ['-B', files('test_expectations.py')])
