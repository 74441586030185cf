#!/usr/bin/env bash
# PID 1 of the node. It isolates the namespaces that `unshare` made, and then holds them.
# When it ends, the kernel ends every other process of the node and drops every mount.
set -euo pipefail
[[ $$ -eq 1 ]] || { echo "this runs only as the node's first process" >&2; exit 1; }
STATE=$1 NODE=$2 NODE_ADDRESS=$3 SERVICE_RANGE=$4

# containerd, CNI and kubelet have fixed paths in these three.
mount --no-mtab -t tmpfs -o mode=755 tmpfs /run
mkdir -p "$STATE/var-lib" "$STATE/var-log"
mount --bind "$STATE/var-lib" /var/lib
mount --bind "$STATE/var-log" /var/log

resolver=$(realpath -m /etc/resolv.conf)
[[ $resolver != /run/* ]] || install -D /dev/null "$resolver"
mount --bind "$STATE/resolv.conf" "$resolver"

# A read-only sysfs for this network namespace, then each cgroup hierarchy again. Mounted
# from within the cgroup namespace, a hierarchy has the node's subtree as its root.
umount --recursive --lazy /sys
mount -t sysfs sysfs /sys
mount -o remount,bind,ro /sys
mount -t tmpfs -o mode=755 tmpfs /sys/fs/cgroup
while read -r controllers mountpoint _; do
    mkdir -p "$mountpoint"
    if [[ $controllers == unified ]]; then
        mount -t cgroup2 cgroup2 "$mountpoint"
    else
        mount -t cgroup -o "${controllers/#name=/none,name=}" cgroup "$mountpoint"
    fi
done <"$STATE/cgroups"

# Only net.* belongs to this namespace; every other sysctl becomes read-only. kubelet
# insists on six values, so it is shown scratch files that already hold them.
mount --bind /proc/sys /proc/sys
mount --bind /proc/sys/net /proc/sys/net
mount -o remount,bind,ro /proc/sys
for setting in vm/overcommit_memory=1 vm/panic_on_oom=0 kernel/panic=10 kernel/panic_on_oops=1 \
    kernel/keys/root_maxkeys=1000000 kernel/keys/root_maxbytes=25000000; do
    file=$(mktemp /run/sysctl.XXXXXX)
    echo "${setting#*=}" >"$file"
    mount --bind "$file" "/proc/sys/${setting%=*}"
done

# unshare cut the mounts off from the machine's, so this shares them only with pods.
mount --make-rshared /

hostname "$NODE"
ip link set lo up
# Without a fixed MAC address the bridge takes a pod's, and changes it as pods come and go.
ip link add cni0 address 02:00:00:00:00:01 type bridge
ip address add "$NODE_ADDRESS" dev cni0
ip link set cni0 up
# There is no default route, and connect() needs some route before iptables rewrites it.
ip route add "$SERVICE_RANGE" dev cni0
echo 1 >/proc/sys/net/ipv4/ip_forward
echo 1 >/proc/sys/net/bridge/bridge-nf-call-iptables

touch "$STATE/isolated"
sleep infinity &
wait # also reaps orphaned processes
