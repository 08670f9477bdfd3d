#!/bin/sh
# The core library must need no C++ runtime from the program, and show it nothing but its three entry points.
set -eu
if readelf --dynamic "$1" | grep -E 'NEEDED.*lib(stdc\+\+|gcc_s|fmt)'; then
    exit 1
fi
exported=$(nm --dynamic --defined-only --format=just-symbols "$1" | sort | xargs)
echo "$exported"
[ "$exported" = 'eka_describe_devices eka_egl_main eka_glx_main' ]
