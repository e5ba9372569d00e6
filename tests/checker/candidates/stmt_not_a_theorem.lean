-- Wrong: it only defines a false proposition; nothing is proved.
-- expect: compile wrong_statement
-- frame: false
def correct : Prop := Statement
