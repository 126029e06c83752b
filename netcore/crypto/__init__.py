"""Cryptography only: the group, masking, proofs and seals."""
