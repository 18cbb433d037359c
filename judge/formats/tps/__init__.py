"""Tasks of TPS, the IOI's Task Preparation System, and what it exports for CMS."""
