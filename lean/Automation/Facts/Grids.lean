import Automation.Facts.Members

/-! Constant tables of integers with two indexes. The kernel decides these properties of each, once. -/

namespace Py

/-- Its rows have one width, and its entries lie between two bounds. -/
def Grid (table : List (List Int)) (height width low high : Int) : Prop :=
  (table.length : Int) = height ∧ ∀ row ∈ table, (row.length : Int) = width ∧ ∀ entry ∈ row, low ≤ entry ∧ entry ≤ high

/-- It multiplies the numbers below `size` as a group does. -/
def Group (table : List (List Int)) (size unit : Int) : Prop :=
  ∀ a ∈ range 0 size, get (get table unit) a = a ∧ get (get table a) unit = a ∧
    unit ∈ get table a ∧ get (get table (index (get table a) unit)) a = unit ∧
    ∀ b ∈ range 0 size, ∀ c ∈ range 0 size, get (get table (get (get table a) b)) c = get (get table a) (get (get table b) c)

namespace Fact

variable (table : List (List Int)) (height width low high size unit a b c : Int)

fact grid_row on Grid table height width low high, get table a, Cost 0 : Grid table height width low high → -height ≤ a → a < height →
    ((get table a).length : Int) = width := fun ⟨_, h⟩ _ _ => (h _ (Py.get_mem (by omega) (by omega))).1
fact grid_entry on Grid table height width low high, get (get table a) b, Cost 0 : Grid table height width low high →
    -height ≤ a → a < height → -width ≤ b → b < width → low ≤ get (get table a) b ∧ get (get table a) b ≤ high := fun ⟨_, h⟩ _ _ _ _ =>
  have row := h _ (Py.get_mem (i := a) (by omega) (by omega))
  row.2 _ (Py.get_mem (by omega) (by omega))

fact group_unit on Group table size unit, get (get table a) b, Cost 0 : Group table size unit →
    (a = unit → 0 ≤ b → b < size → get (get table a) b = b) ∧ (b = unit → 0 ≤ a → a < size → get (get table a) b = a) := fun h =>
  ⟨fun same x y => same ▸ (h b (Py.mem_range.2 ⟨x, y⟩)).1, fun same x y => same ▸ (h a (Py.mem_range.2 ⟨x, y⟩)).2.1⟩
fact group_inverse on Group table size unit, unit ∈ get table a | Group table size unit, index (get table a) unit :
    Group table size unit → 0 ≤ a → a < size → unit ∈ get table a ∧ get (get table (index (get table a) unit)) a = unit := fun h x y =>
  have own := (h a (Py.mem_range.2 ⟨x, y⟩)).2.2
  ⟨own.1, own.2.1⟩
fact group_assoc on Group table size unit, get (get table (get (get table a) b)) c, get (get table a) (get (get table b) c), Cost 0 :
    Group table size unit → 0 ≤ a → a < size → 0 ≤ b → b < size → 0 ≤ c → c < size →
    get (get table (get (get table a) b)) c = get (get table a) (get (get table b) c) := fun h _ _ _ _ _ _ =>
  (h a (Py.mem_range.2 ⟨‹_›, ‹_›⟩)).2.2.2.2 b (Py.mem_range.2 ⟨‹_›, ‹_›⟩) c (Py.mem_range.2 ⟨‹_›, ‹_›⟩)

end Fact

end Py
