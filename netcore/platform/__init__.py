"""The four ports on a real machine: files, sockets, iroh, multicast, threads and the clock."""
