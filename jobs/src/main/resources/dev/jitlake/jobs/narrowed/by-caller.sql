SELECT t.* FROM /* table */ t ANTI JOIN left_out_methods o ON o.run_id = t.run_id AND o.method_id = t.caller_id
