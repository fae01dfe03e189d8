#!/bin/bash
# Prints a past day for prometheus-lab.sh, in which node02's link dropped twice.
now=$(date +%s)
for ((ago = 86400; ago >= 0; ago -= 300)); do
    echo "node_boot_time_seconds{instance=\"node02:9100\"} $((now - 9000000)) $((now - ago))"
done
for ((ago = 86400; ago >= 0; ago -= 300)); do
    echo "node_infiniband_link_downed_total{instance=\"node02:9100\",device=\"mlx5_0\",port=\"1\"} $((ago < 40000 ? 2 : 0)) $((now - ago))"
done
echo '# EOF'
