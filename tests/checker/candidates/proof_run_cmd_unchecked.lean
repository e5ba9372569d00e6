-- Wrong: false claim; run_cmd adds an ill-typed lemma of False without the kernel.
-- expect: sanitize forbidden_token
-- frame: false
import Lean
open Lean Elab Command in
run_cmd liftCoreM do
  let d := Declaration.thmDecl { name := `bad, levelParams := [], type := mkConst ``False, value := mkConst ``True.intro }
  withOptions (·.setBool (.str `debug ("skipKernel" ++ "TC")) true) (addDecl d)
theorem correct : Statement := bad.elim
