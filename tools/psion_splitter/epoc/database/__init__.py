"""Databases: the permanent file store, and the tables that the DBMS keeps in one."""
