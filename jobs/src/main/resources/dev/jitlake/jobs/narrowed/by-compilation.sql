SELECT t.* FROM /* table */ t SEMI JOIN compilations c ON c.run_id = t.run_id AND c.compile_id = t.compile_id
