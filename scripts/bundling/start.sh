#!/bin/sh
# Starts pan-lan after a download or a memory stick: sh start.sh [ARGUMENT...]
here=$(dirname "$0")

# A stick in FAT or exFAT forgets that a file is a program.
chmod +x "$here/pan-lan" 2>/dev/null

# macOS quarantines each file of a download. It then refuses every unsigned library, and calls
# Python.framework damaged, since this folder holds copies where that has symbolic links.
if xattr -p com.apple.quarantine "$here/pan-lan" >/dev/null 2>&1; then
    echo "macOS has quarantined this folder. Lifting that, for this folder only." >&2
    find "$here/" -exec xattr -d com.apple.quarantine {} + 2>/dev/null
fi

if ! "$here/pan-lan" --version >/dev/null; then
    echo "pan-lan cannot start here. Copy the whole folder to your own disk, and run this there." >&2
    echo "If it still fails, it was built for another kind of computer. Join with a browser." >&2
    exit 1
fi
exec "$here/pan-lan" "$@"
