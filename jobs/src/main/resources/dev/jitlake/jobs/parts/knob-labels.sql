SELECT runtime_version, labels FROM studied_runs WHERE runtime = 'coreclr' AND kind = 'process'
