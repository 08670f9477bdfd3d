subdir('pipe')
subdir('auxiliary')
subdir('zink_compat')
