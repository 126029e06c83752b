"""One running player: joins the table, the record, the links and the local seats."""
