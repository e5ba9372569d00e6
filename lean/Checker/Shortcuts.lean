import Checker.Shortcuts.Misfits
import Checker.Shortcuts.Replay
import Checker.Shortcuts.Settled
import Checker.Shortcuts.Simp
/-!
Faster ways to what our tactics do under plain Lean. They are not trusted: like any tactic they only make terms, which the
kernel checks. The library cannot hold them, since it does not import `Lean`.
-/
namespace Checker.Shortcuts
open Lean Elab Tactic

/-- To be run before the library is imported. -/
def install : IO Unit := do
  let wrap (kind : Name) (shortcut : Tactic → Tactic) := tacticElabAttribute.tableRef.modify fun table =>
    SMap.insert table kind ((table.findD kind []).map fun usual => { usual with value := shortcut usual.value })
  let lemmas : Lemmas ← IO.mkRef {}
  wrap ``Parser.Tactic.simp (simp lemmas)
  wrap ``Parser.Tactic.dsimp dsimp
  wrap ``Parser.Tactic.refine replay
  wrap ``Parser.Tactic.first first

end Checker.Shortcuts
