-- Never run: it is asked for the notes that a job on compilations has.
SELECT 1 FROM compilations
