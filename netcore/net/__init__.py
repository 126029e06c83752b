"""Invites, encrypted links, the lobby, the mesh, the relay and LAN discovery."""
