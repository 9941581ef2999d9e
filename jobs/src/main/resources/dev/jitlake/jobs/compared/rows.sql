-- One row for each total.
SELECT DISTINCT total, cell, runtime, compiler, tier, tier_name, regime FROM compared_groups
