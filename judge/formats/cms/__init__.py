"""Tasks in the Italian format of CMS, with what task-maker adds to it."""
