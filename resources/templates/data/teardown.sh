if mountpoint -q {{mount_point}}; then
%if export_to
    "$here/export.sh"
%end
    umount {{mount_point}}
fi
%if memory_cache
if mountpoint -q {{cache_dir}}; then umount {{cache_dir}}; fi
%end
systemctl disable --quiet {{name}}-setup.service 2>/dev/null || true
