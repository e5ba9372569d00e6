import Py
set_option autoImplicit false
set_option linter.all false
set_option maxHeartbeats 400000
set_option maxRecDepth 4096
set_option synthInstance.maxSize 4096

structure Invoice where
  net : Py.Dec
  tax : Py.Dec
  gross : Py.Dec
  deriving DecidableEq, Inhabited
attribute [grind ext] Invoice

def model (net : Py.Dec) (rate : Py.Dec) : Py.Res Invoice :=
  if ¬(Py.Dec.Valid net rate (Py.Dec.mul net rate)) then .raise (.other "InvalidOperation") else
  if ¬(Py.Dec.InRange net rate (Py.Dec.mul net rate)) then .raise (.other "Overflow") else
  if ¬(Py.Dec.Valid (Py.Dec.mul net rate) (Py.Dec.number 1 (-2) : Py.Dec) (Py.Dec.quantize (Py.Dec.mul net rate) (Py.Dec.number 1 (-2) : Py.Dec) Py.Dec.Rounding.halfUp)) then .raise (.other "InvalidOperation") else
  let tax : Py.Dec := Py.Dec.quantize (Py.Dec.mul net rate) (Py.Dec.number 1 (-2) : Py.Dec) Py.Dec.Rounding.halfUp
  if ¬(Py.Dec.Valid net tax (Py.Dec.add net tax)) then .raise (.other "InvalidOperation") else
  if ¬(Py.Dec.InRange net tax (Py.Dec.add net tax)) then .raise (.other "Overflow") else
  .ok ({ net := net, tax := tax, gross := Py.Dec.add net tax } : Invoice)

def Pre (net : Py.Dec) (rate : Py.Dec) : Prop :=
  Py.Dec.kind (Py.Dec.ofInt 0 : Py.Dec) < 2 ∧ Py.Dec.kind net < 2 ∧ Py.Dec.le (Py.Dec.ofInt 0 : Py.Dec) net = true ∧ Py.Dec.kind net < 2 ∧ Py.Dec.kind (Py.Dec.ofInt 1000000000 : Py.Dec) < 2 ∧ Py.Dec.le net (Py.Dec.ofInt 1000000000 : Py.Dec) = true ∧ Py.Dec.Valid net (Py.Dec.number 1 (-2) : Py.Dec) (Py.Dec.quantize net (Py.Dec.number 1 (-2) : Py.Dec) Py.Dec.Rounding.halfEven) ∧ Py.Dec.kind net < 3 ∧ Py.Dec.kind (Py.Dec.quantize net (Py.Dec.number 1 (-2) : Py.Dec) Py.Dec.Rounding.halfEven) < 3 ∧ Py.Dec.eq net (Py.Dec.quantize net (Py.Dec.number 1 (-2) : Py.Dec) Py.Dec.Rounding.halfEven) = true ∧ Py.Dec.kind (Py.Dec.ofInt 0 : Py.Dec) < 2 ∧ Py.Dec.kind rate < 2 ∧ Py.Dec.le (Py.Dec.ofInt 0 : Py.Dec) rate = true ∧ Py.Dec.kind rate < 2 ∧ Py.Dec.kind (Py.Dec.ofInt 1 : Py.Dec) < 2 ∧ Py.Dec.le rate (Py.Dec.ofInt 1 : Py.Dec) = true

def Post (net : Py.Dec) (rate : Py.Dec) (result' : Invoice) : Prop :=
  Py.Dec.kind result'.net < 3 ∧ Py.Dec.kind net < 3 ∧ (Py.Dec.eq result'.net net = true → Py.Dec.Valid result'.gross result'.tax (Py.Dec.sub result'.gross result'.tax) ∧ Py.Dec.InRange result'.gross result'.tax (Py.Dec.sub result'.gross result'.tax) ∧ Py.Dec.kind (Py.Dec.sub result'.gross result'.tax) < 3 ∧ Py.Dec.kind net < 3) ∧ Py.Dec.eq result'.net net = true ∧ Py.Dec.eq (Py.Dec.sub result'.gross result'.tax) net = true ∧ Py.Dec.kind result'.tax = 0 ∧ Py.Dec.exponent result'.tax = (-2 : Int) ∧ Py.Dec.Valid result'.tax (Py.Dec.number 5 (-3) : Py.Dec) (Py.Dec.sub result'.tax (Py.Dec.number 5 (-3) : Py.Dec)) ∧ Py.Dec.InRange result'.tax (Py.Dec.number 5 (-3) : Py.Dec) (Py.Dec.sub result'.tax (Py.Dec.number 5 (-3) : Py.Dec)) ∧ Py.Dec.Valid net rate (Py.Dec.mul net rate) ∧ Py.Dec.InRange net rate (Py.Dec.mul net rate) ∧ Py.Dec.kind (Py.Dec.sub result'.tax (Py.Dec.number 5 (-3) : Py.Dec)) < 2 ∧ Py.Dec.kind (Py.Dec.mul net rate) < 2 ∧ (Py.Dec.le (Py.Dec.sub result'.tax (Py.Dec.number 5 (-3) : Py.Dec)) (Py.Dec.mul net rate) = true → Py.Dec.Valid net rate (Py.Dec.mul net rate) ∧ Py.Dec.InRange net rate (Py.Dec.mul net rate) ∧ Py.Dec.Valid result'.tax (Py.Dec.number 5 (-3) : Py.Dec) (Py.Dec.add result'.tax (Py.Dec.number 5 (-3) : Py.Dec)) ∧ Py.Dec.InRange result'.tax (Py.Dec.number 5 (-3) : Py.Dec) (Py.Dec.add result'.tax (Py.Dec.number 5 (-3) : Py.Dec)) ∧ Py.Dec.kind (Py.Dec.mul net rate) < 2 ∧ Py.Dec.kind (Py.Dec.add result'.tax (Py.Dec.number 5 (-3) : Py.Dec)) < 2) ∧ Py.Dec.le (Py.Dec.sub result'.tax (Py.Dec.number 5 (-3) : Py.Dec)) (Py.Dec.mul net rate) = true ∧ Py.Dec.lt (Py.Dec.mul net rate) (Py.Dec.add result'.tax (Py.Dec.number 5 (-3) : Py.Dec)) = true

def Errors (net : Py.Dec) (rate : Py.Dec) (error' : Py.Err) : Prop :=
  False

def Statement : Prop :=
  ∀ (net : Py.Dec) (rate : Py.Dec), Pre net rate → Py.Sat (model net rate) (Post net rate) (Errors net rate)

-- code2lean, format 1. The text above is generated and never read back. The proof below may be edited.
-- Found by search: c44d84ff878a8990

theorem correct : Statement := by
  delta Statement Pre Post Errors
  intro net rate
  py_valid []
  py_vc model []
  py_returns []
  py_easy
  py_objects []
  py_prepare
  · rename_i h'10 _ _ h'13 _ _ h'16 h'17 _
    let t'1 := Py.Dec.number (1 : Int) (-2 : Int)
    py_replay [
      h'10,
      h'13,
      h'16,
      h'17,
      Py.Dec.literal t'1 ((1 : Rat) / (100 : Rat)) ((1 : Rat) / (100 : Rat)) (-2 : Int) (2 : Int) (-2 : Int) (by decide +kernel),
      Py.Dec.literal (Py.Dec.ofInt (0 : Int)) (0 : Rat) (1 : Rat) (0 : Int) (-30 : Int) (-30 : Int) (by decide +kernel),
      Py.Dec.literal (Py.Dec.ofInt (1 : Int)) (1 : Rat) (1 : Rat) (0 : Int) (0 : Int) (0 : Int) (by decide +kernel),
      Py.Fact.dec_quantize net t'1 Py.Dec.Rounding.halfEven,
      Py.Fact.dec_eq net (Py.Dec.quantize net t'1 Py.Dec.Rounding.halfEven),
      Py.Fact.dec_mul net rate,
      Py.Fact.dec_valid net rate (Py.Dec.mul net rate),
      Py.Fact.dec_le rate (Py.Dec.ofInt (1 : Int)),
      Py.Fact.dec_le (Py.Dec.ofInt (0 : Int)) rate,
      Py.Fact.dec_rounds (Py.Dec.mul net rate) (Py.Dec.multiplied (Py.Dec.value net) (Py.Dec.value rate))]
      "? ? ? ? = x0 0 = x1 ~ 2 ? ? ≤ x2 2 ≤ x3 ~ 2 = x4 0 = x5 0 ? ? ≤ x6 ~ 30 ≤ x7 ~ 30 = x8 0 = x9 0 ? ≤ x10 0 ≤ x11 0 =
      x12 0 = x12 2 = x13 0 ≤ x1 100 ? ? ? = x14 x1 ? ? ? < x12 2 = x13 x12 ? = x15 0 ? = x16 0 < x13 3 < x15 3 ≤ 2 x16 =
      x13 2 = x15 2 < x8 2 ≤ x15 x8 ? < x15 2 ≤ x4 x15 ? < x16 2 ? ? ≤ x17 x18 ? ? ≤ x15 0 ; ¬ ⊥ a0 a1 a2 ¬ a3 ∧ a4 ∧ a5 ∧
      a6 ∧ a7 ∧ a8 a9 ∧ a10 ∧ a11 ∧ a12 ∧ a13 ∧ a14 a15 ∧ a16 ∧ a17 ∧ a18 ∧ a13 ∧ a19 a20 → a4 ∧ ∨ a21 a22 ∧ → a23 → a24 →
      a25 → a26 a21 → a21 ∧ a23 ∧ a27 ∧ a28 ∧ a29 ∧ a30 a31 ↔ a0 ∧ a32 ∧ a33 → a23 a34 ∧ → a23 → a35 a36 → a37 ∧ a23 a35 ↔
      a3 ∧ a38 ∧ a39 → a40 ∨ a41 a42 ↔ a2 ∧ a43 ∧ a44 → a35 → a16 a45 ↔ a1 ∧ a46 ∧ a47 → a10 → a35 a48 → a36 ∧ a49 ∧ → a37
      ∧ a50 ∧ a51 a52 → a53 → a54 a37 ; S0 S1 S2 S3 F4 S4 S10 S16 S32 S44 S46 S47 S21 S23 S35 S36 S49 S38 S39 S40 N
      b1,40,0 b1,49,0 . F11 N b1,39,1 b1,46,0 . N b1,38,1 b1,23,0 . F14 F10 S55 N b1,10,2 b1,47,0 s1,35 b1,55,0 . . N
      b1,55,1 b1,44,0 b1,16,0 . F8 S22 N b1,22,2 b1,32,0 . F8 F13 F13 F12 F9 F7 F6 F5 F3 F2 F1"
  · rename_i h'3 _ _ h'6 _ _ _ _ _ _ h'13 _ _ h'16 h'17 _ _
    let t'1 := Py.Dec.ofInt (1000000000 : Int)
    let t'2 := Py.Dec.multiplied (Py.Dec.value net) (Py.Dec.value rate)
    py_replay [
      h'3,
      h'6,
      h'13,
      h'16,
      h'17,
      Py.Dec.literal (Py.Dec.ofInt (0 : Int)) (0 : Rat) (1 : Rat) (0 : Int) (-30 : Int) (-30 : Int) (by decide +kernel),
      Py.Dec.literal t'1 (1000000000 : Rat) (1 : Rat) (0 : Int) (-9 : Int) (9 : Int) (by decide +kernel),
      Py.Dec.literal (Py.Dec.ofInt (1 : Int)) (1 : Rat) (1 : Rat) (0 : Int) (0 : Int) (0 : Int) (by decide +kernel),
      Py.Fact.dec_le rate (Py.Dec.ofInt (1 : Int)),
      Py.Fact.dec_le (Py.Dec.ofInt (0 : Int)) net,
      Py.Fact.dec_le net t'1,
      Py.Fact.dec_le (Py.Dec.ofInt (0 : Int)) rate,
      Py.Fact.dec_inRange net rate (Py.Dec.mul net rate),
      Py.Fact.dec_mul net rate,
      Py.Fact.dec_rounds (Py.Dec.mul net rate) t'2,
      Py.Dec.by_constant (0 : Rat) (Py.Dec.value net) (Py.Dec.value rate),
      Py.Dec.by_constant (1 : Rat) (Py.Dec.value net) (Py.Dec.value rate),
      Py.Fact.dec_nearest t'2,
      Py.Linear.clashes ([(Py.Dec.value (Py.Dec.ofInt (0 : Int))), (Py.Dec.value net), t'2, (Py.Dec.nearest t'2), (Py.Dec.value rate), (Py.Dec.value t'1), (Py.Dec.value (Py.Dec.ofInt (1 : Int)))] : List Rat) ([] : List Int)
        [.le (.v 0) (.v 1),
        .le (.k 0) (.v 1),
        .lt (.v 0) (.k 0),
        .eq (.v 0) (.k 0),
        .le (.mul (.k 0) (.v 1)) (.v 2),
        .le (.k 0) (.v 2),
        .lt (.neg (.pow (.k 10) 100)) (.v 3),
        .le (.k 0) (.v 3),
        .le (.v 0) (.v 4),
        .le (.k 0) (.v 4),
        .le (.v 1) (.v 5),
        .lt (.v 3) (.pow (.k 10) 100),
        .le (.v 2) (.mul (.k 1) (.v 1)),
        .le (.mul (.mul (.k 2) (.pow (.k 10) 27)) (.sub (.v 3) (.v 2))) (.add (.v 2) (.div (.k 1) (.pow (.k 10) 30))),
        .lt (.k 1000000000) (.v 5),
        .le (.v 4) (.v 6),
        .le (.v 4) (.k 1),
        .lt (.k 1) (.v 6),
        .eq (.v 6) (.k 1),
        .eq (.v 5) (.k 1000000000)]
        [.yes 0 1 (.no 1 1 (.no 2 1 .nil)),
        .yes 3 (-1) (.yes 2 1 .nil),
        .yes 4 1 (.no 5 1 .nil),
        .no 6 1 (.yes 7 1 .nil),
        .yes 8 1 (.no 9 1 (.no 2 1 .nil)),
        .yes 10 2000000000000000000000000001 (.no 11 2000000000000000000000000000 (.yes 12 2000000000000000000000000001 (.yes 13 1 (.no 14 2000000000000000000000000001 .nil)))),
        .yes 15 1 (.no 16 1 (.no 17 1 .nil)),
        .yes 18 1 (.yes 17 1 .nil),
        .yes 19 1 (.yes 14 1 .nil)] (by decide +kernel)]
      "? ? ? ? ? = x0 0 = x1 0 ? ? ≤ x2 ~ 30 ≤ x3 ~ 30 = x4 0 = x5 0 ? ≤ x6 ~ 9 ≤ x7 9 = x8 0 = x9 0 ? ≤ x10 0 ≤ x11 0 < x8
      2 ≤ x12 x8 = x12 0 ? < x13 2 ≤ x0 x13 = x13 0 ? < x4 2 ≤ x13 x4 ? < x12 2 ≤ x0 x12 ? = x14 0 ? < x14 2 ? ? ≤ x15 x16
      ? ? ? ? ? ? ? ? ? ? ? ? ? ? ? ? ? ? ? ? ? ? ? ? ? ? ? ; ¬ ⊥ a0 a1 a2 a3 ¬ a4 ∧ a5 ∧ a6 ∧ a7 ∧ a8 ∧ a9 a10 ∧ a11 ∧
      a12 ∧ a13 ∧ a8 ∧ a14 a15 ∧ a16 ∧ a17 ∧ a18 ∧ a8 ∧ a19 a20 ↔ a3 ∧ a21 ∧ a22 → a23 → a16 a24 ↔ a0 ∧ a25 ∧ a26 → a5 →
      a27 a28 ↔ a1 ∧ a29 ∧ a30 → a27 → a11 a31 ↔ a2 ∧ a32 ∧ a33 → a5 → a23 a34 ↔ a4 → a27 → a23 a35 ∧ → a27 → a23 a36 →
      a35 ∧ a27 a23 → a36 ∧ a37 ∧ → a35 ∧ a38 ∧ a39 a40 → a41 → a42 a35 ∧ → a43 a44 ∧ → a45 ∧ → a46 a47 → a48 a49 → a50 ∧
      → a46 a49 → a48 a47 ∧ → a51 a52 ∧ → a45 ∧ → a53 a54 → a55 a56 → a50 ∧ → a53 a56 → a55 a54 ∧ → a57 ∧ a58 ∧ a59 a60 →
      a61 ∧ a62 ∧ a63 a64 ∧ → a28 → ¬ a45 → ¬ a65 ⊥ ∧ → a7 → a65 ⊥ ∧ → a49 → ¬ a57 ⊥ ∧ → ¬ a41 → a58 ⊥ ∧ → a34 → ¬ a48 → ¬
      a65 ⊥ ∧ → a31 → ¬ a42 → a54 → a59 → ¬ a66 ⊥ ∧ → a24 → ¬ a53 → ¬ a67 ⊥ ∧ → a18 → a67 ⊥ ∧ → a13 → a66 ⊥ ⊤ ; S0 S1 S2
      S3 S4 F5 S5 S7 S11 S13 S16 S18 S27 S23 S35 F13 S36 S65 F19 S67 F19 S66 F19 S24 S28 S31 S34 S45 S48 S53 S49 S54 S57
      S58 S59 S41 S42 F15 F19 F19 F18 F18 F19 F17 F16 F19 F19 F19 F12 F11 F10 F9 F14 F13 F13 F8 F8 F7 F7 F6 F6 F4 F3 F2 F1"
  · rename_i h'3 _ _ h'6 _ _ _ _ _ _ h'13 _ _ h'16 h'17 _ _ _
    let t'1 := Py.Dec.ofInt (1000000000 : Int)
    let t'2 := Py.Dec.number (1 : Int) (-2 : Int)
    let t'3 := Py.Dec.value (Py.Dec.mul net rate)
    let t'4 := Py.Dec.multiplied (Py.Dec.value net) (Py.Dec.value rate)
    py_replay [
      h'3,
      h'6,
      h'13,
      h'16,
      h'17,
      Py.Dec.literal (Py.Dec.ofInt (0 : Int)) (0 : Rat) (1 : Rat) (0 : Int) (-30 : Int) (-30 : Int) (by decide +kernel),
      Py.Dec.literal t'1 (1000000000 : Rat) (1 : Rat) (0 : Int) (-9 : Int) (9 : Int) (by decide +kernel),
      Py.Dec.literal t'2 ((1 : Rat) / (100 : Rat)) ((1 : Rat) / (100 : Rat)) (-2 : Int) (2 : Int) (-2 : Int) (by decide +kernel),
      Py.Dec.literal (Py.Dec.ofInt (1 : Int)) (1 : Rat) (1 : Rat) (0 : Int) (0 : Int) (0 : Int) (by decide +kernel),
      Py.Fact.dec_le net t'1,
      Py.Fact.dec_le (Py.Dec.ofInt (0 : Int)) rate,
      Py.Fact.dec_le rate (Py.Dec.ofInt (1 : Int)),
      Py.Fact.dec_le (Py.Dec.ofInt (0 : Int)) net,
      Py.Fact.dec_quantize (Py.Dec.mul net rate) t'2 Py.Dec.Rounding.halfUp,
      Py.Fact.dec_mul net rate,
      Py.Fact.dec_valid (Py.Dec.mul net rate) t'2 (Py.Dec.quantize (Py.Dec.mul net rate) t'2 Py.Dec.Rounding.halfUp),
      Py.Fact.dec_halfUp t'3 (Py.Dec.exponent t'2),
      Py.Fact.dec_rounds (Py.Dec.mul net rate) t'4,
      Py.Dec.by_constant (0 : Rat) (Py.Dec.value net) (Py.Dec.value rate),
      Py.Dec.by_constant (1 : Rat) (Py.Dec.value net) (Py.Dec.value rate),
      Py.Fact.dec_nearest t'4,
      Py.Linear.clashes ([(Py.Dec.value rate), (Py.Dec.value (Py.Dec.ofInt (1 : Int))), (Py.Dec.value (Py.Dec.ofInt (0 : Int))), (Py.Dec.value net), t'4, (Py.Dec.nearest t'4), (Py.Dec.ten (-2 : Int)), (Py.Dec.value t'1), (Py.Dec.roundAt Py.Dec.Rounding.halfUp (Py.Dec.exponent t'2) t'3), (Py.Dec.ten (Py.Dec.exponent t'2)), t'3] : List Rat) ([] : List Int)
        [.le (.v 0) (.v 1),
        .le (.v 0) (.k 1),
        .lt (.k 1) (.v 1),
        .le (.v 2) (.v 3),
        .le (.k 0) (.v 3),
        .lt (.v 2) (.k 0),
        .le (.v 2) (.v 0),
        .le (.k 0) (.v 0),
        .eq (.v 2) (.k 0),
        .le (.mul (.k 0) (.v 3)) (.v 4),
        .le (.k 0) (.v 4),
        .lt (.neg (.pow (.k 10) 100)) (.v 5),
        .le (.k 0) (.v 5),
        .eq (.v 6) (.div (.k 1) (.k 100)),
        .lt (.v 6) (.div (.k 1) (.k 100)),
        .eq (.v 1) (.k 1),
        .eq (.v 7) (.k 1000000000),
        .lt (.k 1000000000) (.v 7),
        .le (.v 3) (.v 7),
        .lt (.v 8) (.mul (.pow (.k 10) 28) (.v 9)),
        .le (.mul (.k 2) (.sub (.v 8) (.v 10))) (.v 9),
        .eq (.v 10) (.v 5),
        .le (.v 4) (.mul (.k 1) (.v 3)),
        .le (.mul (.mul (.k 2) (.pow (.k 10) 27)) (.sub (.v 5) (.v 4))) (.add (.v 4) (.div (.k 1) (.pow (.k 10) 30))),
        .lt (.v 9) (.v 6),
        .eq (.v 6) (.v 9),
        .lt (.neg (.mul (.pow (.k 10) 28) (.v 9))) (.v 8),
        .le (.mul (.k 2) (.sub (.v 10) (.v 8))) (.v 9),
        .lt (.v 5) (.pow (.k 10) 100)]
        [.yes 0 1 (.no 1 1 (.no 2 1 .nil)),
        .yes 3 1 (.no 4 1 (.no 5 1 .nil)),
        .yes 6 1 (.no 7 1 (.no 5 1 .nil)),
        .yes 8 (-1) (.yes 5 1 .nil),
        .yes 9 1 (.no 10 1 .nil),
        .no 11 1 (.yes 12 1 .nil),
        .yes 13 (-1) (.yes 14 1 .nil),
        .yes 15 1 (.yes 2 1 .nil),
        .yes 16 1 (.yes 17 1 .nil),
        .yes 18 2000000000000000000000000001 (.no 19 2000000000000000000000000000 (.yes 20 1000000000000000000000000000 (.yes 21 2000000000000000000000000000 (.yes 22 2000000000000000000000000001 (.yes 23 1 (.no 17 2000000000000000000000000001 (.no 14 19999999999999999999999999999000000000000000000000000000 (.no 24 19999999999999999999999999999000000000000000000000000000 .nil)))))))),
        .yes 25 1 (.yes 24 1 .nil),
        .no 26 2 (.yes 27 1 (.yes 21 (-2) (.yes 12 2 (.no 14 19999999999999999999999999999 (.no 24 19999999999999999999999999999 .nil))))),
        .yes 18 2000000000000000000000000001 (.no 28 2000000000000000000000000000 (.yes 22 2000000000000000000000000001 (.yes 23 1 (.no 17 2000000000000000000000000001 .nil))))] (by decide +kernel),
      Py.Replay.applied (Py.Replay.same (fun (k' : Int) => Py.Dec.ten k')) (-2 : Int) (Py.Dec.exponent t'2)]
      "? ? ? ? ? = x0 0 = x1 0 ? ? ≤ x2 ~ 30 ≤ x3 ~ 30 = x4 0 = x5 0 ? ≤ x6 ~ 9 ≤ x7 9 = x8 0 = x9 ~ 2 ? ? ≤ x10 2 ≤ x11 ~
      2 = x12 0 = x13 0 ? ≤ x14 0 ≤ x15 0 < x4 2 ≤ x16 x4 = x16 0 ? < x17 2 ≤ x0 x17 = x17 0 ? < x12 2 ≤ x17 x12 ? < x16 2
      ≤ x0 x16 ? = x18 0 = x18 2 = x19 0 ≤ x9 100 ? ? ? = x20 x9 ? ? ? ? < x19 3 < x8 3 ≤ 2 x18 = x19 2 = x8 2 ? ? ? ? ? ?
      < x19 2 ? ? ≤ x21 x22 ? ? ? ? ? ? ? ? ? ? ? ? ? ? ? ? ? ? ? ? ? ? ? ? ? ? ? ? ? ? = ~ 2 x9 ≤ x16 0 ≤ x17 0 ≤ ~ 2 x9
      ; ¬ ⊥ a0 a1 a2 a3 ¬ a4 ∧ a5 ∧ a6 ∧ a7 ∧ a8 ∧ a9 a10 ∧ a11 ∧ a12 ∧ a13 ∧ a8 ∧ a14 a15 ∧ a16 ∧ a17 ∧ a18 ∧ a19 ∧ a20
      a21 ∧ a22 ∧ a23 ∧ a24 ∧ a8 ∧ a25 a26 ↔ a1 ∧ a27 ∧ a28 → a29 → a11 a30 ↔ a2 ∧ a31 ∧ a32 → a5 → a33 a34 ↔ a3 ∧ a35 ∧
      a36 → a33 → a22 a37 ↔ a0 ∧ a38 ∧ a39 → a5 → a29 a40 → a16 ∧ ∨ a41 a42 ∧ → a43 → a44 → a45 → a46 a41 → a41 ∧ a43 ∧
      a47 ∧ a48 ∧ a49 ∧ a50 a51 ∧ → a29 → a33 a52 → a43 ∧ a29 a33 ↔ a4 ∧ a53 ∧ a54 → a55 ∨ a56 a57 ∧ a58 ∧ a59 ∧ → a60 a61
      → a62 a63 → a52 ∧ a64 ∧ → a43 ∧ a65 ∧ a66 a67 → a68 → a69 a43 ∧ → a70 a71 ∧ → a72 ∧ → a73 a74 → a75 a76 → a77 ∧ →
      a73 a76 → a75 a74 ∧ → a78 a79 ∧ → a72 ∧ → a80 a81 → a82 a83 → a77 ∧ → a80 a83 → a82 a81 ∧ → a84 ∧ a85 ∧ a86 a87 →
      a88 ∧ a89 ∧ a90 a91 ∧ → a37 → ¬ a80 → ¬ a92 ⊥ ∧ → a40 → ¬ a72 → ¬ a93 ⊥ ∧ → a34 → ¬ a75 → ¬ a93 ⊥ ∧ → a7 → a93 ⊥ ∧ →
      a76 → ¬ a84 ⊥ ∧ → ¬ a68 → a85 ⊥ ∧ → a19 → a94 ⊥ ∧ → a24 → a92 ⊥ ∧ → a13 → a95 ⊥ ∧ → a30 → ¬ a46 → a58 → a65 → a81 →
      a86 → ¬ a95 → ¬ a94 → ¬ a96 ⊥ ∧ → a97 → a96 ⊥ ∧ → ¬ a45 → a59 → a65 → a85 → ¬ a94 → ¬ a96 ⊥ ∧ → a30 → ¬ a69 → a81 →
      a86 → ¬ a95 ⊥ ⊤ → ∧ ⊤ a98 a97 ; L131072,316912650057057350374175801344 S101 N s1,98 b1,101,0 . b1,17,0 . N b1,17,2
      b1,101,1 . L73018638368,8589934592 S100 N b1,5,2 b1,32,0 s1,33 b1,100,0 . . N b1,100,1 b1,36,0 b1,22,0 .
      L550024251424,536870912 S99 N b1,5,2 b1,39,0 s1,29 b1,99,0 . . N b1,99,1 b1,28,0 b1,11,0 .
      L623042889765,9922863127396876265988292608 S76 F22 S29 S40 S72 S75 F19 S34 F22 S33 F11 K1 F22 F13 K0 S0 S1 S2 S3 S4
      F5 S5 S7 S11 S13 S16 S17 S19 S22 S24 S28 S32 S36 S39 S58 S59 S93 F22 S94 F22 S92 F22 S95 F22 S29 S33 S41 S52 S64 S53
      S54 S55 N b1,55,0 b1,41,0 . F16 N b1,54,1 b1,16,0 . N b1,53,1 b1,64,0 . F18 F15 S29 S33 S84 S43 S30 S37 S40 S52 S65
      S85 S86 S80 S72 S81 S98 S96 S97 F22 S98 F23 K3 S46 S45 S44 F14 N b1,44,1 b1,98,2 . F22 F22 K3 F20 F22 F22 F21 F21
      F18 F15 F13 F12 F10 S29 S33 S84 S30 S37 S40 S52 S85 S86 S80 S72 S68 S69 F18 S81 F22 F20 F22 F22 F22 F21 F21 F15 F13
      F12 F10 K0 K2 K1 K0 K2 K1 K2 K1 F17 F17 F13 F12 F11 F10 F9 F9 F8 F8 F8 F7 F7 F6 F6 F4 F3 F2 F1"
  · rename_i h'10 _ _ _ _ _ _ h'17 _ _ _ _
    let t'1 := Py.Dec.number (1 : Int) (-2 : Int)
    let t'2 := Py.Dec.quantize (Py.Dec.mul net rate) t'1 Py.Dec.Rounding.halfUp
    py_replay [
      h'10,
      h'17,
      Py.Dec.literal t'1 ((1 : Rat) / (100 : Rat)) ((1 : Rat) / (100 : Rat)) (-2 : Int) (2 : Int) (-2 : Int) (by decide +kernel),
      Py.Fact.dec_quantize (Py.Dec.mul net rate) t'1 Py.Dec.Rounding.halfUp,
      Py.Fact.dec_valid net t'2 (Py.Dec.add net t'2),
      Py.Fact.dec_quantize net t'1 Py.Dec.Rounding.halfEven,
      Py.Fact.dec_eq net (Py.Dec.quantize net t'1 Py.Dec.Rounding.halfEven),
      Py.Fact.dec_add net t'2,
      Py.Fact.dec_rounds (Py.Dec.add net t'2) (Py.Dec.added (Py.Dec.value net) (Py.Dec.value t'2))]
      "? ? = x0 0 = x1 ~ 2 ? ? ≤ x2 2 ≤ x3 ~ 2 = x4 0 = x4 2 = x5 0 ≤ x1 100 ? ? ? = x6 x1 ? ? ? < x7 3 < x4 3 ≤ 2 x8 = x7
      2 = x9 0 = x9 2 = x7 0 ? ? ? = x10 x1 ? ? ? < x9 2 = x7 x9 ? ? = x8 0 < x8 2 ? ? ≤ x11 x12 ? ? ; ¬ ⊥ a0 ¬ a1 ∧ a2 ∧
      a3 ∧ a4 ∧ a5 ∧ a6 a7 → a2 ∧ ∨ a8 a9 ∧ → a10 → a11 → a12 → a13 a8 → a8 ∧ a10 ∧ a14 ∧ a15 ∧ a16 ∧ a17 a18 ↔ a1 ∧ a19 ∧
      a20 → a21 ∨ a22 a9 → a2 ∧ ∨ a23 a24 ∧ → a25 → a11 → a26 → a27 a23 → a23 ∧ a25 ∧ a28 ∧ a29 ∧ a30 ∧ a31 a32 ↔ a0 ∧ a33
      ∧ a34 → a25 a35 ∧ → a25 → a8 a36 → a37 ∧ a25 a8 → a36 ∧ a38 ∧ → a37 ∧ a39 ∧ a40 a41 → a42 → a43 a37 ;
      L33554432,524288 N b1,19,1 b1,25,0 . L8589934596,8388608 S24 N b1,24,2 b1,33,0 . F6 S0 S1 F2 S2 S33 S23 S8 S25 S36
      S38 S19 S20 S21 N b1,21,0 b1,38,0 . F5 N b1,20,1 b1,8,0 . K1 F9 F8 F6 S9 S23 S25 S20 S19 F5 K1 N b1,20,1 b1,9,0 . F6
      K0 F4 K0 F7 F3 F1"
  · rename_i h'3 _ _ h'6 _ _ _ _ _ _ _ _ _ _ h'17 _ _ _ _ _
    let t'1 := Py.Dec.ofInt (1000000000 : Int)
    let t'2 := Py.Dec.number (1 : Int) (-2 : Int)
    let t'3 := Py.Dec.quantize (Py.Dec.mul net rate) t'2 Py.Dec.Rounding.halfUp
    let t'4 := Py.Dec.added (Py.Dec.value net) (Py.Dec.value t'3)
    py_replay [
      h'3,
      h'6,
      h'17,
      Py.Dec.literal (Py.Dec.ofInt (0 : Int)) (0 : Rat) (1 : Rat) (0 : Int) (-30 : Int) (-30 : Int) (by decide +kernel),
      Py.Dec.literal t'1 (1000000000 : Rat) (1 : Rat) (0 : Int) (-9 : Int) (9 : Int) (by decide +kernel),
      Py.Dec.literal t'2 ((1 : Rat) / (100 : Rat)) ((1 : Rat) / (100 : Rat)) (-2 : Int) (2 : Int) (-2 : Int) (by decide +kernel),
      Py.Fact.dec_le net t'1,
      Py.Fact.dec_add net t'3,
      Py.Fact.dec_le (Py.Dec.ofInt (0 : Int)) net,
      Py.Fact.dec_inRange net t'3 (Py.Dec.add net t'3),
      Py.Fact.dec_quantize (Py.Dec.mul net rate) t'2 Py.Dec.Rounding.halfUp,
      Py.Fact.dec_rounds (Py.Dec.add net t'3) t'4,
      Py.Fact.dec_added (Py.Dec.value net) (Py.Dec.value t'3),
      Py.Fact.dec_nearest t'4,
      Py.Linear.clashes ([(Py.Dec.nearest t'4), t'4, (Py.Dec.ten (-2 : Int)), (Py.Dec.value net), (Py.Dec.value t'3), (Py.Dec.value t'1), (Py.Dec.ten (Py.Dec.exponent t'2)), (Py.Dec.value (Py.Dec.ofInt (0 : Int)))] : List Rat) ([] : List Int)
        [.lt (.v 0) (.pow (.k 10) 100),
        .le (.v 0) (.k 0),
        .le (.k 0) (.v 1),
        .le (.v 1) (.k 0),
        .eq (.v 2) (.div (.k 1) (.k 100)),
        .lt (.div (.k 1) (.k 100)) (.v 2),
        .eq (.v 1) (.add (.v 3) (.v 4)),
        .lt (.v 1) (.add (.v 3) (.v 4)),
        .eq (.v 5) (.k 1000000000),
        .lt (.k 1000000000) (.v 5),
        .lt (.add (.v 3) (.v 4)) (.v 1),
        .le (.v 3) (.v 5),
        .lt (.v 4) (.mul (.pow (.k 10) 28) (.v 6)),
        .le (.mul (.mul (.k 2) (.pow (.k 10) 27)) (.sub (.v 0) (.v 1))) (.add (.v 1) (.div (.k 1) (.pow (.k 10) 30))),
        .eq (.v 2) (.v 6),
        .lt (.neg (.pow (.k 10) 100)) (.v 0),
        .le (.k 0) (.v 0),
        .eq (.v 7) (.k 0),
        .lt (.v 7) (.k 0),
        .le (.v 7) (.v 3),
        .lt (.neg (.mul (.pow (.k 10) 28) (.v 6))) (.v 4),
        .le (.mul (.mul (.k 2) (.pow (.k 10) 27)) (.sub (.v 1) (.v 0))) (.sub (.div (.k 1) (.pow (.k 10) 30)) (.v 1))]
        [.no 0 1 (.yes 1 1 .nil),
        .no 2 1 (.no 3 1 .nil),
        .yes 4 1 (.yes 5 1 .nil),
        .yes 6 (-1) (.yes 7 1 .nil),
        .yes 8 1 (.yes 9 1 .nil),
        .yes 6 1 (.yes 10 1 .nil),
        .yes 11 2000000000000000000000000001 (.yes 12 2000000000000000000000000001 (.no 0 2000000000000000000000000000 (.yes 13 1 (.yes 14 (-20000000000000000000000000010000000000000000000000000000) (.no 9 2000000000000000000000000001 (.no 5 20000000000000000000000000010000000000000000000000000000 (.no 10 2000000000000000000000000001 .nil))))))),
        .no 15 1 (.yes 16 1 .nil),
        .yes 17 (-1) (.yes 18 1 .nil),
        .yes 19 2000000000000000000000000001 (.yes 20 2000000000000000000000000001 (.no 15 2000000000000000000000000000 (.yes 21 1 (.yes 14 (-20000000000000000000000000010000000000000000000000000000) (.no 18 2000000000000000000000000001 (.no 5 20000000000000000000000000010000000000000000000000000000 (.no 7 2000000000000000000000000001 .nil)))))))] (by decide +kernel),
      Py.Replay.applied (Py.Replay.same (fun (k' : Int) => Py.Dec.ten k')) (-2 : Int) (Py.Dec.exponent t'2)]
      "? ? ? = x0 0 = x1 0 ? ? ≤ x2 ~ 30 ≤ x3 ~ 30 = x4 0 = x5 0 ? ≤ x6 ~ 9 ≤ x7 9 = x8 0 = x9 ~ 2 ? ? ≤ x10 2 ≤ x11 ~ 2 <
      x4 2 ≤ x12 x4 = x12 0 ? = x13 0 ? = x14 0 < x12 2 ≤ x0 x12 ? = x13 2 = x15 0 ≤ x9 100 ? ? ? = x16 x9 ? ? ? < x14 2 ?
      ? ≤ x17 x18 ? ? ? ≤ x18 x19 ≤ x18 x20 ? ? ? ? ? ? ? ? ? ? ? ? ? ? = ~ 2 x9 ≤ ~ 2 x9 ; ¬ ⊥ a0 a1 ¬ a2 ∧ a3 ∧ a4 ∧ a5
      ∧ a6 ∧ a7 a8 ∧ a9 ∧ a10 ∧ a11 ∧ a6 ∧ a12 a13 ∧ a14 ∧ a15 ∧ a16 ∧ a17 ∧ a18 a19 ↔ a1 ∧ a20 ∧ a21 → a22 → a9 a23 ∧ →
      a22 → a24 a25 → a26 ∧ a22 a24 ↔ a0 ∧ a27 ∧ a28 → a3 → a22 a29 ↔ a2 → a22 → a24 a26 → a14 ∧ ∨ a24 a30 ∧ → a31 → a32 →
      a33 → a34 a24 → a24 ∧ a31 ∧ a35 ∧ a36 ∧ a37 ∧ a38 a39 → a25 ∧ a40 ∧ → a26 ∧ a41 ∧ a42 a43 → a44 → a45 a26 ∧ a46 ∨
      a47 a48 ∧ → a49 ∧ a50 ∧ a51 a52 → a53 ∧ a54 ∧ a55 a56 ∧ → ¬ a45 → a54 ⊥ ∧ → ¬ a49 → ¬ a53 ⊥ ∧ → a17 → a57 ⊥ ∧ → a46
      → a58 ⊥ ∧ → a11 → a59 ⊥ ∧ → a46 → a60 ⊥ ∧ → a23 → a38 → ¬ a45 → a51 → a61 → ¬ a59 → ¬ a57 → ¬ a60 ⊥ ∧ → ¬ a44 → a50
      ⊥ ∧ → a5 → a62 ⊥ ∧ → a29 → a37 → ¬ a44 → a56 → a61 → ¬ a62 → ¬ a57 → ¬ a58 ⊥ ⊤ → ∧ ⊤ a63 a61 ;
      L32768,9223372036854775808 S64 N s1,63 b1,64,0 . b1,15,0 . N b1,15,2 b1,64,1 . S0 S1 S2 F3 S3 S5 S9 S11 S14 S15 S17
      S22 S24 S26 F10 S37 S38 S46 S57 F15 S58 F15 S59 F15 S60 F15 S62 F15 S23 S25 S29 S63 S49 S50 S51 S44 S61 S45 F12 F15
      F16 F15 F14 F14 S53 S54 S56 S45 S44 F12 S61 F15 S63 F16 K0 F15 F14 F14 F15 K0 F9 F8 F7 F13 F11 F11 F10 F10 F6 F6 F6
      F5 F5 F4 F4 F2 F1"
  · rename_i h'10 _ _ _ h'14 _ _ _ _ h'19 _ h'21 _ h'23
    let t'1 := Py.Dec.number (1 : Int) (-2 : Int)
    let t'2 := Py.Dec.quantize (Py.Dec.mul net rate) t'1 Py.Dec.Rounding.halfUp
    let t'3 := Py.Dec.sub (Py.Dec.add net t'2) t'2
    py_replay [
      h'10,
      h'14,
      h'19,
      h'21,
      h'23,
      Py.Dec.literal t'1 ((1 : Rat) / (100 : Rat)) ((1 : Rat) / (100 : Rat)) (-2 : Int) (2 : Int) (-2 : Int) (by decide +kernel),
      Py.Fact.dec_eq net (Py.Dec.quantize net t'1 Py.Dec.Rounding.halfEven),
      Py.Fact.dec_quantize net t'1 Py.Dec.Rounding.halfEven,
      Py.Fact.dec_valid (Py.Dec.add net t'2) t'2 t'3,
      Py.Fact.dec_quantize (Py.Dec.mul net rate) t'1 Py.Dec.Rounding.halfUp,
      Py.Fact.dec_valid (Py.Dec.mul net rate) t'1 t'2,
      Py.Fact.dec_valid net rate (Py.Dec.mul net rate),
      Py.Fact.dec_inRange net t'2 (Py.Dec.add net t'2),
      Py.Fact.dec_sub (Py.Dec.add net t'2) t'2,
      Py.Fact.dec_rounds t'3 (Py.Dec.subtracted (Py.Dec.value (Py.Dec.add net t'2)) (Py.Dec.value t'2))]
      "? ? < x0 2 ? ? ? = x1 0 = x2 ~ 2 ? ? ≤ x3 2 ≤ x4 ~ 2 < x5 2 = x6 x5 = x6 0 ? = x5 0 = x5 2 ≤ x2 100 ? ? ? = x7 x2 ?
      ? ? < x8 3 < x9 3 ≤ 2 x10 = x8 2 = x9 2 = x9 0 = x11 0 ? ? ? = x12 x2 ? ? ? < x11 3 < x1 3 ≤ 2 x9 = x11 2 = x1 2 <
      x6 3 < x0 3 ≤ 2 x11 = x6 2 = x0 2 = x8 0 ? = x10 0 ? ? < x10 2 ? ? ≤ x13 x14 ? ? ; ¬ a0 a1 a2 a3 a4 a5 ∧ a6 ∧ a7 ∧
      a8 ∧ a9 ∧ a10 a11 ↔ a1 ∧ a12 ∧ a13 → a14 a15 → a6 ∧ ∨ a16 a17 ∧ → a14 → a18 → a19 → a20 a16 → a16 ∧ a14 ∧ a21 ∧ a22
      ∧ a23 ∧ a24 a25 ↔ a0 ∧ a26 ∧ a27 → a28 ∨ a29 a30 → a6 ∧ ∨ a31 a30 ∧ → a32 → a18 → a33 → a34 a31 → a31 ∧ a32 ∧ a35 ∧
      a36 ∧ a37 ∧ a38 a39 ↔ a4 ∧ a40 ∧ a41 → a42 ∨ a43 a44 ↔ a3 ∧ a45 ∧ a46 → a47 ∨ a48 a49 ↔ a5 → a14 → a31 a50 ∧ → a50 →
      a31 a51 ∧ → a52 ∧ a50 a31 → a53 a54 → a51 ∧ a55 ∧ → a52 ∧ a56 ∧ a57 a58 → a59 → a60 a52 ; L17592186044480,0 N
      b1,44,2 b1,6,0 . L562949953421316,0 N b1,49,2 b1,2,0 . L281474976727040,0 N b1,48,2 b1,14,0 .
      L8796093022208,140737488355328 N b1,43,2 b1,47,1 . L4160,65536 S17 N b1,17,2 b1,12,0 . F8 S0 F0 S1 S2 S3 S4 S5 S6
      S12 S16 S44 K4 S49 K3 S31 S14 S50 S51 S55 S48 K2 S47 F12 S43 K1 S42 F11 S26 S27 S28 N b1,28,0 b1,55,0 . F9 N b1,27,1
      b1,42,1 . N b1,26,1 b1,50,0 . F15 F14 F13 F8 S30 S16 S14 S44 K4 S42 S43 S48 K2 S49 K3 S47 F12 K1 F11 N b1,30,2
      b1,42,1 . F8 K0 F10 K0 F7 F6 F5 F4 F3 F2 F1"
  · rename_i h'10 _ _ _ _ _ _ _ _ _ _ _ _ _
    let t'1 := Py.Dec.number (1 : Int) (-2 : Int)
    let t'2 := Py.Dec.quantize (Py.Dec.mul net rate) t'1 Py.Dec.Rounding.halfUp
    let t'3 := Py.Dec.quantize net t'1 Py.Dec.Rounding.halfEven
    let t'4 := Py.Dec.sub (Py.Dec.add net t'2) t'2
    let t'5 := Py.Dec.value (Py.Dec.add net t'2)
    let t'6 := Py.Dec.subtracted t'5 (Py.Dec.value t'2)
    let t'7 := Py.Dec.added (Py.Dec.value net) (Py.Dec.value t'2)
    py_replay [
      h'10,
      Py.Dec.literal t'1 ((1 : Rat) / (100 : Rat)) ((1 : Rat) / (100 : Rat)) (-2 : Int) (2 : Int) (-2 : Int) (by decide +kernel),
      Py.Fact.dec_sub (Py.Dec.add net t'2) t'2,
      Py.Fact.dec_eq net t'3,
      Py.Fact.dec_quantize (Py.Dec.mul net rate) t'1 Py.Dec.Rounding.halfUp,
      Py.Fact.dec_add net t'2,
      Py.Fact.dec_inRange (Py.Dec.add net t'2) t'2 t'4,
      Py.Fact.dec_quantize net t'1 Py.Dec.Rounding.halfEven,
      Py.Fact.dec_rounds t'4 t'6,
      Py.Fact.dec_rounds (Py.Dec.add net t'2) t'7,
      Py.Fact.dec_added (Py.Dec.value net) (Py.Dec.value t'2),
      Py.Fact.dec_subtracted t'5 (Py.Dec.value t'2),
      Py.Fact.dec_nearest t'6,
      Py.Fact.dec_nearest t'7,
      Py.Linear.clashes ([(Py.Dec.nearest t'6), t'6, t'7, (Py.Dec.ten (-2 : Int)), t'5, (Py.Dec.nearest t'7), (Py.Dec.value net), (Py.Dec.value t'2), (Py.Dec.ten (Py.Dec.exponent t'1)), (Py.Dec.value t'3)] : List Rat) ([] : List Int)
        [.lt (.v 0) (.pow (.k 10) 100),
        .le (.v 0) (.k 0),
        .le (.k 0) (.v 1),
        .le (.v 1) (.k 0),
        .le (.k 0) (.v 2),
        .le (.v 2) (.k 0),
        .eq (.v 3) (.div (.k 1) (.k 100)),
        .lt (.div (.k 1) (.k 100)) (.v 3),
        .eq (.v 4) (.v 5),
        .lt (.v 4) (.v 5),
        .eq (.v 2) (.add (.v 6) (.v 7)),
        .lt (.v 2) (.add (.v 6) (.v 7)),
        .eq (.v 1) (.sub (.v 4) (.v 7)),
        .lt (.v 1) (.sub (.v 4) (.v 7)),
        .eq (.v 3) (.v 8),
        .lt (.v 3) (.v 8),
        .lt (.neg (.mul (.pow (.k 10) 28) (.v 8))) (.v 7),
        .le (.mul (.mul (.k 2) (.pow (.k 10) 27)) (.sub (.v 0) (.v 1))) (.add (.v 1) (.div (.k 1) (.pow (.k 10) 30))),
        .le (.v 5) (.k 0),
        .lt (.v 5) (.v 4),
        .lt (.sub (.v 4) (.v 7)) (.v 1),
        .eq (.v 6) (.v 9),
        .lt (.v 6) (.v 9),
        .lt (.neg (.pow (.k 10) 100)) (.v 0),
        .le (.k 0) (.v 0),
        .lt (.v 7) (.mul (.pow (.k 10) 28) (.v 8)),
        .le (.mul (.mul (.k 2) (.pow (.k 10) 27)) (.sub (.v 1) (.v 0))) (.sub (.div (.k 1) (.pow (.k 10) 30)) (.v 1)),
        .le (.k 0) (.v 5),
        .lt (.add (.v 6) (.v 7)) (.v 2),
        .lt (.v 9) (.v 6),
        .lt (.v 9) (.mul (.pow (.k 10) 28) (.v 8)),
        .le (.mul (.mul (.k 2) (.pow (.k 10) 27)) (.sub (.v 5) (.v 2))) (.add (.v 2) (.div (.k 1) (.pow (.k 10) 30))),
        .lt (.neg (.mul (.pow (.k 10) 28) (.v 8))) (.v 9),
        .le (.mul (.mul (.k 2) (.pow (.k 10) 27)) (.sub (.v 2) (.v 5))) (.sub (.div (.k 1) (.pow (.k 10) 30)) (.v 2))]
        [.no 0 1 (.yes 1 1 .nil),
        .no 2 1 (.no 3 1 .nil),
        .no 4 1 (.no 5 1 .nil),
        .yes 6 1 (.yes 7 1 .nil),
        .yes 8 (-1) (.yes 9 1 .nil),
        .yes 10 (-1) (.yes 11 1 .nil),
        .yes 12 (-1) (.yes 13 1 .nil),
        .yes 14 (-1) (.yes 15 1 .nil),
        .yes 16 2000000000000000000000000001 (.no 0 2000000000000000000000000000 (.yes 17 1 (.yes 18 2000000000000000000000000001 (.no 7 20000000000000000000000000010000000000000000000000000000 (.no 19 2000000000000000000000000001 (.no 20 2000000000000000000000000001 (.no 15 20000000000000000000000000010000000000000000000000000000 .nil))))))),
        .yes 8 1 (.yes 19 1 .nil),
        .yes 21 (-1) (.yes 22 1 .nil),
        .no 23 1 (.yes 24 1 .nil),
        .yes 25 2000000000000000000000000001 (.no 23 2000000000000000000000000000 (.yes 26 1 (.yes 27 2000000000000000000000000001 (.no 7 20000000000000000000000000010000000000000000000000000000 (.no 9 2000000000000000000000000001 (.no 13 2000000000000000000000000001 (.no 15 20000000000000000000000000010000000000000000000000000000 .nil))))))),
        .yes 12 1 (.yes 20 1 .nil),
        .yes 10 1 (.yes 28 1 .nil),
        .yes 21 1 (.yes 29 1 .nil),
        .yes 25 2000000000000000000000000001 (.yes 30 4000000000000000000000000004000000000000000000000000001 (.no 0 4000000000000000000000000000000000000000000000000000000 (.yes 17 2000000000000000000000000000 (.yes 31 2000000000000000000000000001 (.no 7 40000000000000000000000000060000000000000000000000000020000000000000000000000000000 (.no 29 4000000000000000000000000004000000000000000000000000001 (.no 19 4000000000000000000000000002000000000000000000000000000 (.no 28 4000000000000000000000000004000000000000000000000000001 (.no 20 4000000000000000000000000002000000000000000000000000000 (.no 15 40000000000000000000000000060000000000000000000000000020000000000000000000000000000 .nil)))))))))),
        .yes 16 2000000000000000000000000001 (.yes 32 4000000000000000000000000004000000000000000000000000001 (.no 23 4000000000000000000000000000000000000000000000000000000 (.yes 26 2000000000000000000000000000 (.yes 33 2000000000000000000000000001 (.no 7 40000000000000000000000000060000000000000000000000000020000000000000000000000000000 (.no 22 4000000000000000000000000004000000000000000000000000001 (.no 9 4000000000000000000000000002000000000000000000000000000 (.no 11 4000000000000000000000000004000000000000000000000000001 (.no 13 4000000000000000000000000002000000000000000000000000000 (.no 15 40000000000000000000000000060000000000000000000000000020000000000000000000000000000 .nil))))))))))] (by decide +kernel),
      Py.Replay.applied (Py.Replay.same (fun (k' : Int) => Py.Dec.ten k')) (-2 : Int) (Py.Dec.exponent t'1)]
      "? ? = x0 0 = x1 ~ 2 ? ? ≤ x2 2 ≤ x3 ~ 2 = x4 0 = x5 0 ? = x6 0 ? ? < x7 2 = x8 x7 = x8 0 ? = x5 2 = x9 0 ≤ x1 100 ?
      ? ? = x10 x1 ? ? ? ? = x7 0 = x7 2 ? ? ? = x11 x1 ? ? ? < x6 2 ? ? ≤ x12 x13 ? ? < x4 2 ? ? ≤ x14 x15 ? ? ? ≤ x15
      x16 ≤ x15 x17 ? ≤ x13 x14 ≤ x13 x17 ? ? ? ? ? ? ? ? ? ? ? ? ? ? ? ? ? ? ? ? ? ? ? ? ? ? ? = ~ 2 x1 ≤ ~ 2 x1 ; ¬ a0
      a1 ∧ a2 ∧ a3 ∧ a4 ∧ a5 ∧ a6 a7 ∧ → a8 → a9 a10 ∧ → a11 ∧ a8 a9 → a12 a13 ↔ a1 ∧ a14 ∧ a15 → a16 a17 → a2 ∧ ∨ a9 a18
      ∧ → a19 → a20 → a21 → a22 a9 → a9 ∧ a19 ∧ a23 ∧ a24 ∧ a25 ∧ a26 a27 ∧ → a16 → a9 a28 → a8 ∧ a16 a9 ↔ a0 → a8 → a9
      a11 → a2 ∧ ∨ a29 a30 ∧ → a16 → a20 → a31 → a32 a29 → a29 ∧ a16 ∧ a33 ∧ a34 ∧ a35 ∧ a36 a37 → a10 ∧ a38 ∧ → a11 ∧ a39
      ∧ a40 a41 → a42 → a43 a11 → a28 ∧ a44 ∧ → a8 ∧ a45 ∧ a46 a47 → a48 → a49 a8 ∧ a50 ∨ a51 a52 ∧ a53 ∨ a54 a55 ∧ → a56
      ∧ a57 ∧ a58 a59 → a60 ∧ a61 ∧ a62 a63 ∧ → a64 ∧ a65 ∧ a66 a67 → a68 ∧ a69 ∧ a70 a71 ∧ → ¬ a43 → a61 ⊥ ∧ → ¬ a56 → ¬
      a60 ⊥ ∧ → ¬ a64 → ¬ a68 ⊥ ∧ → a5 → a72 ⊥ ∧ → a45 → a73 ⊥ ∧ → a50 → a74 ⊥ ∧ → a53 → a75 ⊥ ∧ → a76 → a77 ⊥ ∧ → a25 → ¬
      a43 → a58 → a69 → ¬ a72 → ¬ a78 → ¬ a79 → ¬ a77 ⊥ ∧ → a45 → a78 ⊥ ∧ → a17 → a80 ⊥ ∧ → ¬ a42 → a57 ⊥ ∧ → a26 → ¬ a42
      → a63 → a65 → ¬ a72 → ¬ a73 → ¬ a75 → ¬ a77 ⊥ ∧ → a53 → a79 ⊥ ∧ → a50 → a81 ⊥ ∧ → a17 → a82 ⊥ ∧ → a26 → a36 → ¬ a43
      → a58 → a66 → ¬ a72 → ¬ a82 → ¬ a78 → ¬ a81 → ¬ a79 → ¬ a77 ⊥ ∧ → a25 → a35 → ¬ a42 → a63 → a71 → ¬ a72 → ¬ a80 → ¬
      a73 → ¬ a74 → ¬ a75 → ¬ a77 ⊥ ⊤ → ∧ ⊤ a83 a76 ; L8,9671406556917033397649408 S84 N s1,83 b1,84,0 . b1,3,0 . N b1,3,2
      b1,84,1 . S0 F0 S1 S2 S3 S5 S14 S8 S9 S11 F7 S50 S53 S72 F15 S74 F15 S75 F15 S79 F15 S81 F15 S10 S25 S26 S16 S17 S28
      S45 S73 F15 S78 F15 S80 F15 S82 F15 S29 S35 S36 S83 S56 S57 S58 S42 S76 S43 F9 S77 F15 S69 F15 S66 F15 S64 F14 S68
      F14 F15 F16 F15 F13 F13 S60 S61 S63 S43 S42 F9 S83 S64 S65 S77 S76 F15 F16 F15 F14 S68 S71 S77 S76 F15 S83 F16 K0
      F15 F14 F15 K0 F15 F13 F13 F15 K0 F8 F8 S30 N b1,30,2 b1,14,0 . F8 F10 F6 F4 F6 F5 F5 F3 F12 F11 F7 F7 F4 F2 F2 F2
      F1"
  · rename_i h'10 _ _ _ h'14 _ _ _ _ h'19 _ h'21 _ h'23
    let t'1 := Py.Dec.number (1 : Int) (-2 : Int)
    let t'2 := Py.Dec.quantize (Py.Dec.mul net rate) t'1 Py.Dec.Rounding.halfUp
    py_replay [
      h'10,
      h'14,
      h'19,
      h'21,
      h'23,
      Py.Dec.literal t'1 ((1 : Rat) / (100 : Rat)) ((1 : Rat) / (100 : Rat)) (-2 : Int) (2 : Int) (-2 : Int) (by decide +kernel),
      Py.Fact.dec_valid (Py.Dec.mul net rate) t'1 t'2,
      Py.Fact.dec_quantize net t'1 Py.Dec.Rounding.halfEven,
      Py.Fact.dec_inRange net t'2 (Py.Dec.add net t'2),
      Py.Fact.dec_valid net rate (Py.Dec.mul net rate),
      Py.Fact.dec_quantize (Py.Dec.mul net rate) t'1 Py.Dec.Rounding.halfUp,
      Py.Fact.dec_eq net (Py.Dec.quantize net t'1 Py.Dec.Rounding.halfEven),
      Py.Fact.dec_sub (Py.Dec.add net t'2) t'2,
      Py.Fact.dec_rounds (Py.Dec.sub (Py.Dec.add net t'2) t'2) (Py.Dec.subtracted (Py.Dec.value (Py.Dec.add net t'2)) (Py.Dec.value t'2))]
      "< x0 3 ? < x1 2 ? ? ? = x2 0 = x3 ~ 2 ? ? ≤ x4 2 ≤ x5 ~ 2 < x6 3 < x2 3 ≤ 2 x7 = x6 2 = x2 2 = x8 0 = x8 2 = x9 0 ≤
      x3 100 ? ? ? = x10 x3 ? ? ? = x7 0 = x11 0 < x9 3 < x1 3 ≤ 2 x6 = x9 2 = x1 2 = x7 2 = x6 0 ? ? ? = x12 x3 ? ? ? <
      x8 2 = x9 x8 ? ? = x0 0 ? ? < x0 2 ? ? ≤ x13 x14 ? ? ; ¬ a0 a1 a2 a3 a4 a5 ∧ a6 ∧ a7 ∧ a8 ∧ a9 ∧ a10 a11 ↔ a4 ∧ a12
      ∧ a13 → a14 ∨ a15 a16 → a6 ∧ ∨ a17 a18 ∧ → a19 → a20 → a21 → a22 a17 → a17 ∧ a19 ∧ a23 ∧ a24 ∧ a25 ∧ a26 a27 ↔ a5 →
      a19 → a28 a29 ↔ a3 ∧ a30 ∧ a31 → a32 ∨ a33 a34 → a6 ∧ ∨ a28 a35 ∧ → a36 → a20 → a37 → a38 a28 → a28 ∧ a36 ∧ a39 ∧
      a40 ∧ a41 ∧ a42 a43 ↔ a1 ∧ a44 ∧ a45 → a19 a46 ∧ → a29 → a28 a47 ∧ → a48 ∧ a29 a28 → a49 a50 → a47 ∧ a51 ∧ → a48 ∧
      a52 ∧ a53 a54 → a55 → a56 a48 ; L17592186044480,131072 S18 N b1,18,2 b1,44,0 . F8 S0 F0 S1 S2 S3 S4 S5 S6 S44 S17
      S28 S19 S29 S47 S51 N b1,0,1 b1,51,0 . F14 F13 F9 F8 S35 S17 S19 S16 N b1,16,2 b1,6,0 . S14 S15 S32 S33 N b1,33,2
      b1,19,0 . S34 N b1,34,2 b1,2,0 . F10 N b1,15,2 b1,32,1 . F7 N b1,35,2 b1,14,1 . F8 K0 F11 K0 F12 F6 F5 F4 F3 F2 F1"
  · rename_i h'1 _ h'3 _ h'5 h'6 h'7 h'8 h'9 h'10 h'11 h'12 h'13 h'14 h'15 h'16 _ h'18 h'19 h'20 h'21 h'22
    clear h'1 h'3 h'5 h'6 h'7 h'8 h'9 h'10 h'11 h'12 h'13 h'14 h'15 h'16 h'18 h'19 h'20 h'21 h'22
    have := Py.Fact.dec_eq net net
    py_ground
  · rename_i h'3 _ _ h'6 _ _ _ h'10 _ _ h'13 _ _ h'16 _ _ _ h'20 _ _
    let t'1 := Py.Dec.ofInt (1000000000 : Int)
    let t'2 := Py.Dec.number (1 : Int) (-2 : Int)
    let t'3 := Py.Dec.quantize net t'2 Py.Dec.Rounding.halfEven
    let t'4 := Py.Dec.quantize (Py.Dec.mul net rate) t'2 Py.Dec.Rounding.halfUp
    let t'5 := Py.Dec.sub (Py.Dec.add net t'4) t'4
    let t'6 := Py.Dec.value (Py.Dec.mul net rate)
    let t'7 := Py.Dec.multiplied (Py.Dec.value net) (Py.Dec.value rate)
    let t'8 := Py.Dec.added (Py.Dec.value net) (Py.Dec.value t'4)
    let t'9 := Py.Dec.value (Py.Dec.add net t'4)
    let t'10 := Py.Dec.subtracted t'9 (Py.Dec.value t'4)
    let t'11 := Py.Dec.roundAt Py.Dec.Rounding.halfUp (Py.Dec.exponent t'2) t'6
    py_replay [
      h'3,
      h'6,
      h'10,
      h'13,
      h'16,
      h'20,
      Py.Dec.literal (Py.Dec.ofInt (0 : Int)) (0 : Rat) (1 : Rat) (0 : Int) (-30 : Int) (-30 : Int) (by decide +kernel),
      Py.Dec.literal t'1 (1000000000 : Rat) (1 : Rat) (0 : Int) (-9 : Int) (9 : Int) (by decide +kernel),
      Py.Dec.literal t'2 ((1 : Rat) / (100 : Rat)) ((1 : Rat) / (100 : Rat)) (-2 : Int) (2 : Int) (-2 : Int) (by decide +kernel),
      Py.Dec.literal (Py.Dec.ofInt (1 : Int)) (1 : Rat) (1 : Rat) (0 : Int) (0 : Int) (0 : Int) (by decide +kernel),
      Py.Fact.dec_quantize net t'2 Py.Dec.Rounding.halfEven,
      Py.Fact.dec_le (Py.Dec.ofInt (0 : Int)) rate,
      Py.Fact.dec_le rate (Py.Dec.ofInt (1 : Int)),
      Py.Fact.dec_le (Py.Dec.ofInt (0 : Int)) net,
      Py.Fact.dec_le net t'1,
      Py.Fact.dec_eq net t'3,
      Py.Fact.dec_valid (Py.Dec.mul net rate) t'2 t'4,
      Py.Fact.dec_quantize (Py.Dec.mul net rate) t'2 Py.Dec.Rounding.halfUp,
      Py.Fact.dec_eq t'5 net,
      Py.Fact.dec_mul net rate,
      Py.Fact.dec_add net t'4,
      Py.Fact.dec_sub (Py.Dec.add net t'4) t'4,
      Py.Fact.dec_exponent t'3,
      Py.Fact.dec_roundAt t'6 (Py.Dec.exponent t'2) Py.Dec.Rounding.halfUp,
      Py.Fact.dec_rounds (Py.Dec.mul net rate) t'7,
      Py.Fact.dec_rounds (Py.Dec.add net t'4) t'8,
      Py.Fact.dec_rounds t'5 t'10,
      Py.Fact.dec_added (Py.Dec.value net) (Py.Dec.value t'4),
      Py.Fact.dec_subtracted t'9 (Py.Dec.value t'4),
      Py.Fact.dec_fits t'10,
      Py.Dec.by_constant (1 : Rat) (Py.Dec.value net) (Py.Dec.value rate),
      Py.Fact.dec_fits t'8,
      Py.Fact.dec_nearest t'7,
      Py.Fact.dec_exact t'8,
      Py.Fact.dec_room (Py.Dec.places t'8),
      Py.Linear.apart (Py.Dec.value t'3) t'10,
      Py.Linear.clashes ([t'7, (Py.Dec.value rate), (Py.Dec.value (Py.Dec.ofInt (1 : Int))), (Py.Dec.value (Py.Dec.ofInt (0 : Int))), (Py.Dec.value net), (Py.Dec.value t'1), (Py.Dec.nearest t'10), (Py.Dec.nearest t'8), t'9, (Py.Dec.value t'4), t'8, t'10, t'11, t'6, (Py.Dec.ten (Py.Dec.exponent t'2)), (Py.Dec.nearest t'7), (Py.Dec.room (Py.Dec.places t'8)), (Py.Dec.ten (-2 : Int)), (Py.Dec.value t'3)] : List Rat) ([] : List Int)
        [.le (.k 0) (.v 0),
        .le (.v 0) (.k 0),
        .le (.v 1) (.v 2),
        .le (.v 1) (.k 1),
        .lt (.k 1) (.v 2),
        .le (.v 3) (.v 4),
        .le (.k 0) (.v 4),
        .lt (.v 3) (.k 0),
        .eq (.v 3) (.k 0),
        .le (.v 4) (.v 5),
        .lt (.v 6) (.pow (.k 10) 100),
        .lt (.k 1000000000) (.v 5),
        .lt (.v 7) (.v 8),
        .lt (.add (.v 4) (.v 9)) (.v 10),
        .lt (.sub (.v 8) (.v 9)) (.v 11),
        .lt (.v 11) (.v 6),
        .lt (.v 10) (.v 7),
        .lt (.v 12) (.add (.v 13) (.v 14)),
        .le (.v 15) (.k 0),
        .le (.v 10) (.v 16),
        .le (.pow (.k 10) 26) (.v 16),
        .lt (.div (.k 1) (.k 100)) (.v 17),
        .lt (.v 12) (.v 9),
        .lt (.v 15) (.v 13),
        .lt (.v 17) (.v 14),
        .eq (.v 4) (.v 18),
        .lt (.v 4) (.v 18),
        .eq (.v 6) (.v 11),
        .eq (.v 5) (.k 1000000000),
        .eq (.v 17) (.div (.k 1) (.k 100)),
        .eq (.v 8) (.v 7),
        .lt (.v 8) (.v 7),
        .eq (.v 11) (.sub (.v 8) (.v 9)),
        .lt (.v 11) (.sub (.v 8) (.v 9)),
        .eq (.v 10) (.add (.v 4) (.v 9)),
        .lt (.v 10) (.add (.v 4) (.v 9)),
        .eq (.v 17) (.v 14),
        .lt (.neg (.mul (.pow (.k 10) 28) (.v 14))) (.v 9),
        .le (.neg (.v 16)) (.v 10),
        .eq (.v 9) (.v 12),
        .eq (.v 13) (.v 15),
        .le (.v 0) (.mul (.k 1) (.v 4)),
        .le (.mul (.mul (.k 2) (.pow (.k 10) 27)) (.sub (.v 15) (.v 0))) (.add (.v 0) (.div (.k 1) (.pow (.k 10) 30))),
        .lt (.v 7) (.pow (.k 10) 100),
        .eq (.v 7) (.v 10),
        .lt (.neg (.pow (.k 10) 100)) (.v 7),
        .lt (.v 7) (.v 10),
        .eq (.v 2) (.k 1),
        .lt (.v 11) (.v 18),
        .lt (.v 6) (.v 11),
        .lt (.v 18) (.v 4),
        .lt (.v 18) (.v 11),
        .lt (.neg (.pow (.k 10) 100)) (.v 6)]
        [.no 0 1 (.no 1 1 .nil),
        .yes 2 1 (.no 3 1 (.no 4 1 .nil)),
        .yes 5 1 (.no 6 1 (.no 7 1 .nil)),
        .yes 8 (-1) (.yes 7 1 .nil),
        .yes 9 1 (.no 10 1 (.no 11 1 (.no 12 1 (.no 13 1 (.no 14 1 (.no 15 1 (.no 16 1 .nil))))))),
        .yes 9 1 (.yes 17 1 (.yes 18 1 (.no 19 1 (.yes 20 1 (.no 11 1 (.no 21 1 (.no 22 1 (.no 23 1 (.no 13 1 (.no 24 1 .nil)))))))))),
        .yes 25 (-1) (.yes 26 1 .nil),
        .yes 27 1 (.yes 15 1 .nil),
        .yes 28 1 (.yes 11 1 .nil),
        .yes 29 1 (.yes 21 1 .nil),
        .yes 30 (-1) (.yes 31 1 .nil),
        .yes 32 (-1) (.yes 33 1 .nil),
        .yes 34 (-1) (.yes 35 1 .nil),
        .yes 36 (-1) (.yes 24 1 .nil),
        .yes 37 1 (.yes 6 1 (.no 38 1 (.yes 20 1 (.no 21 10000000000000000000000000000 (.no 35 1 (.no 24 10000000000000000000000000000 .nil)))))),
        .yes 39 1 (.yes 22 1 .nil),
        .yes 40 1 (.yes 23 1 .nil),
        .yes 34 1 (.yes 13 1 .nil),
        .yes 9 4000000000000000000000000001 (.yes 17 2000000000000000000000000000 (.yes 41 2000000000000000000000000001 (.yes 42 1 (.no 19 2000000000000000000000000000 (.yes 20 2000000000000000000000000000 (.no 11 4000000000000000000000000001 (.no 21 2000000000000000000000000000 (.no 22 2000000000000000000000000000 (.no 23 2000000000000000000000000000 (.no 13 2000000000000000000000000000 (.no 24 2000000000000000000000000000 .nil))))))))))),
        .yes 9 1 (.yes 17 1 (.no 43 1 (.yes 44 1 (.yes 18 1 (.no 11 1 (.no 21 1 (.no 22 1 (.no 23 1 (.no 13 1 (.no 24 1 .nil)))))))))),
        .yes 37 1 (.no 45 1 (.yes 6 1 (.no 21 10000000000000000000000000000 (.no 35 1 (.no 46 1 (.no 24 10000000000000000000000000000 .nil)))))),
        .yes 47 1 (.yes 4 1 .nil),
        .yes 9 4000000000000000000000000001 (.yes 17 2000000000000000000000000000 (.no 43 2000000000000000000000000000 (.yes 41 2000000000000000000000000001 (.yes 42 1 (.no 11 4000000000000000000000000001 (.no 21 2000000000000000000000000000 (.no 22 2000000000000000000000000000 (.no 23 2000000000000000000000000000 (.no 13 2000000000000000000000000000 (.no 16 2000000000000000000000000000 (.no 24 2000000000000000000000000000 .nil))))))))))),
        .yes 44 (-1) (.yes 46 1 .nil),
        .no 26 1 (.no 31 1 (.no 35 1 (.no 33 1 (.no 46 1 (.yes 48 1 .nil))))),
        .yes 27 (-1) (.yes 49 1 .nil),
        .yes 30 1 (.yes 12 1 .nil),
        .yes 32 1 (.yes 14 1 .nil),
        .yes 44 1 (.yes 16 1 .nil),
        .no 50 1 (.no 12 1 (.no 13 1 (.no 14 1 (.no 16 1 (.yes 51 1 .nil))))),
        .yes 25 1 (.yes 50 1 .nil),
        .no 52 1 (.yes 6 1 (.no 50 1 (.no 49 1 (.no 48 1 .nil))))] (by decide +kernel),
      Py.Replay.applied (Py.Replay.same (fun (k' : Int) => Py.Dec.ten k')) (-2 : Int) (Py.Dec.exponent t'2),
      Py.Replay.applied (Py.Replay.same (fun (x' : Rat) => Py.Dec.places x')) (Py.Dec.value t'3) (Py.Dec.value net),
      Py.Replay.applied (Py.Replay.same (fun (x' : Rat) => Py.Dec.places x')) t'11 (Py.Dec.value t'4),
      Py.Replay.as_iff (Py.Replay.applied (Py.Replay.same (fun (x' : Rat) => Py.Dec.Exact x')) (Py.Dec.value t'3) t'10),
      Py.Replay.back (Py.Replay.same (Py.Dec.value t'3)) (Py.Dec.value net),
      Py.Replay.back (Py.Replay.back (Py.Replay.forth (Py.Replay.forth (Py.Replay.same (Py.Dec.value t'5)) (Py.Dec.nearest t'10)) t'10) (Py.Dec.value t'3)) (Py.Dec.value net),
      Py.Replay.back (Py.Replay.same t'11) (Py.Dec.value t'4)]
      "? ? ? ? ? ? ? = x0 0 = x1 0 ? ? ≤ x2 ~ 30 ≤ x3 ~ 30 = x4 0 = x5 0 ? ≤ x6 ~ 9 ≤ x7 9 = x8 0 = x9 ~ 2 ? ? ≤ x10 2 ≤
      x11 ~ 2 = x12 0 = x13 0 ? ≤ x14 0 ≤ x15 0 = x16 0 = x16 2 = x17 0 ≤ x9 100 ? ? ? = x18 x9 ? ? ? < x19 2 ≤ x0 x19 =
      x19 0 ? < x12 2 ≤ x19 x12 ? < x17 2 ≤ x0 x17 ? < x4 2 ≤ x17 x4 ? < x16 2 = x17 x16 ? < x20 3 < x8 3 ≤ 2 x21 = x20 2
      = x8 2 = x21 0 = x21 2 = x20 0 ? ? ? = x22 x9 ? ? ? = x23 x17 = x23 0 ? ? ? = x24 0 ? ? ? ≤ x18 30 ≤ x25 ~ x18 ? ? ?
      ? ? ? ≤ x9 30 ≤ x26 ~ x9 < ~ 100 x9 ≤ x27 ~ x9 ? < x20 2 ? ? ≤ x27 x28 ? ? < x24 2 ? ? ≤ x29 x30 ? ? < x23 2 ? ? ≤
      x31 x32 ? ? ? ≤ x30 x33 ≤ x30 x34 ? ≤ x32 x29 ≤ x32 x34 ? ? ? ? ? ? ? ? ? ? ? ? ? ? ? ? ? ? ? ? < x30 100 ? ? ≤ x30
      0 ? ≤ x30 2 ? ≤ x30 4 ? ≤ x30 6 ? ≤ x30 8 ? ≤ x30 12 ? ≤ x30 18 ? ? ? ? ? ? ? ? ? ? ? ? ? ? ? ? ? ? ? ? ? ? ? ? = ~
      2 x9 ? = x25 x33 ? = x26 x34 ≤ x19 0 ≤ ~ 2 x9 ≤ x23 x17 ; ¬ a0 a1 a2 a3 a4 a5 a6 ∧ a7 ∧ a8 ∧ a9 ∧ a10 ∧ a11 a12 ∧
      a13 ∧ a14 ∧ a15 ∧ a10 ∧ a16 a17 ∧ a18 ∧ a19 ∧ a20 ∧ a21 ∧ a22 a23 ∧ a24 ∧ a25 ∧ a26 ∧ a10 ∧ a27 a28 → a18 ∧ ∨ a29
      a30 ∧ → a31 → a32 → a33 → a34 a29 → a29 ∧ a31 ∧ a35 ∧ a36 ∧ a37 ∧ a38 a39 ↔ a4 ∧ a40 ∧ a41 → a7 → a42 a43 ↔ a5 ∧ a44
      ∧ a45 → a42 → a24 a46 ↔ a1 ∧ a47 ∧ a48 → a7 → a31 a49 ↔ a2 ∧ a50 ∧ a51 → a31 → a13 a52 ↔ a3 ∧ a53 ∧ a54 → a31 a55 ↔
      a6 ∧ a56 ∧ a57 → a58 ∨ a59 a60 → a18 ∧ ∨ a61 a62 ∧ → a63 → a32 → a64 → a65 a61 → a61 ∧ a63 ∧ a66 ∧ a67 ∧ a68 ∧ a69
      a70 ↔ a0 ∧ a47 ∧ a71 → a72 a73 ∧ → a31 → a42 a74 → a63 ∧ a31 a42 ∧ → a31 → a61 a75 → a76 ∧ a31 a61 ∧ → a76 → a61 a77
      ∧ → a72 ∧ a76 a61 → a78 a79 → a80 a81 ∧ a82 ∧ a83 ∧ → a84 a85 ∧ → a86 a87 ∧ → a88 a89 → a90 → a91 a92 → a74 ∧ a93 ∧
      → a63 ∧ a94 ∧ a95 a96 → a97 → a98 a63 → a75 ∧ a99 ∧ → a76 ∧ a100 ∧ a101 a102 → a103 → a104 a76 → a77 ∧ a105 ∧ → a72
      ∧ a106 ∧ a107 a108 → a109 → a110 a72 ∧ a111 ∨ a112 a113 ∧ a114 ∨ a115 a116 → a117 a118 ∧ → a119 a120 ∧ → a121 ∧ →
      a122 a123 → a124 a125 → a126 ∧ → a122 a125 → a124 a123 → a127 a128 ∧ → a129 ∧ a130 ∧ a131 a132 → a133 ∧ a134 ∧ a135
      a136 → a137 → a138 → a139 a127 ∧ → a140 a141 ∧ → a142 a143 ∧ → a144 a145 ∧ → a146 a147 ∧ → a148 a149 ∧ → a150 a151 →
      a152 a153 ∨ a154 ∨ a155 a156 ∧ → ¬ a129 → ¬ a133 ⊥ ∧ → a46 → ¬ a122 → ¬ a157 ⊥ ∧ → a49 → ¬ a121 → ¬ a158 ⊥ ∧ → a9 →
      a158 ⊥ ∧ → a52 → ¬ a110 → ¬ a159 → ¬ a160 → ¬ a161 → ¬ a162 → ¬ a163 → ¬ a164 ⊥ ∧ → a52 → a83 → a134 → ¬ a139 → a143
      → ¬ a159 → ¬ a165 → ¬ a166 → ¬ a167 → ¬ a161 → ¬ a168 ⊥ ∧ → a55 → a169 ⊥ ∧ → a118 → a163 ⊥ ∧ → a15 → a159 ⊥ ∧ → a21
      → a165 ⊥ ∧ → a100 → a170 ⊥ ∧ → a114 → a171 ⊥ ∧ → a111 → a172 ⊥ ∧ → a173 → a168 ⊥ ∧ → a68 → a121 → ¬ a138 → a143 → ¬
      a165 → ¬ a172 → ¬ a168 ⊥ ∧ → a66 → a166 ⊥ ∧ → a94 → a167 ⊥ ∧ → a111 → a161 ⊥ ∧ → a52 → a83 → a123 → a131 → ¬ a139 →
      a143 → ¬ a159 → ¬ a165 → ¬ a166 → ¬ a167 → ¬ a161 → ¬ a168 ⊥ ∧ → a52 → a83 → ¬ a104 → a128 → a134 → ¬ a159 → ¬ a165
      → ¬ a166 → ¬ a167 → ¬ a161 → ¬ a168 ⊥ ∧ → a68 → ¬ a103 → a121 → ¬ a165 → ¬ a172 → ¬ a174 → ¬ a168 ⊥ ∧ → a26 → a157 ⊥
      ∧ → a52 → a83 → ¬ a104 → a123 → a131 → ¬ a159 → ¬ a165 → ¬ a166 → ¬ a167 → ¬ a161 → ¬ a164 → ¬ a168 ⊥ ∧ → a128 →
      a174 ⊥ ∧ → ¬ a169 → ¬ a170 → ¬ a172 → ¬ a171 → ¬ a174 → a156 ⊥ ∧ → a118 → a175 ⊥ ∧ → a100 → a160 ⊥ ∧ → a114 → a162 ⊥
      ∧ → a128 → a164 ⊥ ∧ → ¬ a176 → ¬ a160 → ¬ a161 → ¬ a162 → ¬ a164 → a155 ⊥ ∧ → a55 → a176 ⊥ ∧ → ¬ a109 → a121 → ¬
      a176 → ¬ a175 → ¬ a156 ⊥ ⊤ → ∧ ⊤ a177 a173 → ∧ ⊤ a178 a179 → ∧ ⊤ a180 a181 → ∧ ⊤ a154 ↔ a39 a117 → ∧ ⊤ a55 a178 → ∧
      ∧ ∧ ∧ ⊤ a106 a118 a154 a55 a73 → ∧ ⊤ a66 a180 ; L4722366482871792697344,2361183241434822606848 S184 N b1,72,2 s1,71
      b1,184,0 . b1,31,0 . N b1,31,2 b1,184,1 b1,72,0 .
      L11673046314937002698738338179108754811781120,107717785927018883796559126945031492288425887717654529 S133 S134 S139
      S127 S128 S174 F37 S156 F37 S164 F37 S155 F37 S154 S117 S118 S73 S71 F19 K0 F43 F30 F41 F36 F32 F34 F37 F33 F37
      L11673059607135830909628853860282990956904448,107717785927018203231825285068109287905693893826445312 S129 S131 S139
      S127 S128 S174 F37 S156 F37 S164 F37 S155 F37 S154 S117 S118 S163 F37 S175 F37 S109 S110 F27 F37 F37 F30 F41 F36 F32
      F34 F37 F33 S133 S134 S139 S127 S128 S174 F37 S156 F37 S164 F37 S155 F37 S154 S117 S118 S163 F37 S175 F37 S109 S110
      F27 F37 F37 F30 F41 F36 F32 F34 F37 F33 F37
      L11673059607135830909515812212598749068787712,6691485246519539010995571006667059669220601471434752 S129 S131 S139
      S127 S128 S174 F37 S164 F37 S103 S104 F26 F37 F37 F32 F34 F37 F33 S133 S134 S139 S127 S128 S104 S174 F37 S103 F26
      F37 F37 F32 F34 F37 F33 F37
      L3064991081731777716727078648636658042137229374475730944,11150372599265311570767859136324180752990208 S142 F35 N
      b1,142,1 b1,113,0 b1,181,2 b1,19,2 b1,89,0 .
      L10384594336039748686727424946733056,174224571863520493293247799005065324265472 S180 S181 N b1,137,1 b1,113,0
      b1,181,2 b1,19,2 b1,89,0 . F40 F44
      L13302664552194907958365986797289734144,6691485246519539010995571006667059669220601471434752 S180 S137 S181 S143
      S138 K2 F37 K1 F40 K0 F44 L37383412121728,4398046511104 S182 N b1,7,2 b1,41,0 s1,42 b1,182,0 . . N b1,182,1 b1,45,0
      b1,24,0 . L9007199255003136,536870912 S30 N b1,30,2 b1,53,0 . F11 S0 F0 S1 S2 S3 S4 S5 S6 S7 S9 S13 S15 S18 S19 S21
      S24 S26 S41 S45 S47 S53 S83 S111 S114 S158 F37 S159 F37 S165 F37 S171 F37 S172 F37 S161 F37 S157 F37 S162 F37 S29
      S42 S88 S177 S61 S31 S36 S39 S46 S49 S52 S55 S63 S66 S68 S74 S75 S89 S94 S122 S121 S169 F37 S166 F37 S167 F37 S176
      F37 S173 S80 S178 S81 S123 S168 F37 S179 S112 S152 S142 S137 S143 S138 S76 S77 S100 S170 F37 S160 F37 S72 S106 S71
      S129 S73 F19 S131 S139 S127 S128 S174 F37 S156 F37 S164 F37 S155 F37 S154 S117 S118 F43 F30 F41 F36 F32 F34 F37 F33
      K7 K8 F27 K6 F26 F22 K5 F37 F35 N b1,137,1 b1,152,0 . N b1,142,1 b1,112,0 b1,179,2 b1,19,2 b1,36,2 b1,81,0 . N
      b1,152,1 b1,112,0 b1,179,2 b1,19,2 b1,36,2 b1,81,0 . S113 S180 S137 S76 S72 S77 S100 S106 S170 F37 S160 F37 S181 S71
      S143 S73 F19 S138 S129 S131 S139 S127 S128 S174 F37 S156 F37 S164 F37 S155 F37 S154 S117 S118 F43 F30 F41 F36 F32
      F34 F37 F33 K7 F37 K4 K8 F40 F27 F26 F22 S180 S137 S76 S77 S100 S170 F37 S160 F37 S181 S143 S138 K6 F37 K4 F40 F26
      F22 K2 K3 F44 K2 K3 F44 F28 F39 F31 F23 F42 N b1,80,1 b1,36,0 b1,19,0 . F38 F37 F37 F25 F24 F21 F20 F18 F18 F18 F16
      F15 F14 F13 F11 F11 F11 S62 S29 S31 S42 S74 S93 S60 N b1,60,2 b1,18,0 . S58 S59 N b1,59,2 b1,93,0 . F17 N b1,62,2
      b1,58,1 . F25 F20 K1 F11 K0 F18 S183 N s1,177 b1,183,0 . b1,19,0 . N b1,19,2 b1,183,1 . N b1,88,1 b1,19,0 . K1 K0
      F29 F28 F24 F16 F14 F13 F12 F10 F10 F9 F9 F9 F8 F8 F7 F7 F6 F5 F4 F3 F2 F1"
  · rename_i h'4 _ _ _ _ _ _ _ _ _ h'14 _ _ _ h'18 _ h'20 _ _
    let t'1 := Py.Dec.number (1 : Int) (-2 : Int)
    py_replay [
      h'4,
      h'14,
      h'18,
      h'20,
      Py.Dec.literal t'1 ((1 : Rat) / (100 : Rat)) ((1 : Rat) / (100 : Rat)) (-2 : Int) (2 : Int) (-2 : Int) (by decide +kernel),
      Py.Fact.dec_valid (Py.Dec.mul net rate) t'1 (Py.Dec.quantize (Py.Dec.mul net rate) t'1 Py.Dec.Rounding.halfUp),
      Py.Fact.dec_quantize (Py.Dec.mul net rate) t'1 Py.Dec.Rounding.halfUp,
      Py.Fact.dec_valid net rate (Py.Dec.mul net rate)]
      "= x0 0 < x1 2 < x2 2 ? ? = x3 0 = x4 ~ 2 ? ? ≤ x5 2 ≤ x6 ~ 2 < x7 3 < x3 3 ≤ 2 x0 = x7 2 = x3 2 = x0 2 = x7 0 ≤ x4
      100 ? ? ? = x8 x4 ? ? ? < x1 3 < x2 3 ≤ 2 x7 = x1 2 = x2 2 ; ¬ a0 a1 a2 a3 a4 ∧ a5 ∧ a6 ∧ a7 ∧ a8 ∧ a9 a10 ↔ a4 ∧
      a11 ∧ a12 → a13 ∨ a14 a15 → a5 ∧ ∨ a0 a16 ∧ → a17 → a18 → a19 → a20 a0 → a0 ∧ a17 ∧ a21 ∧ a22 ∧ a23 ∧ a24 a25 ↔ a3 ∧
      a26 ∧ a27 → a28 ∨ a29 a30 ; S0 F0 S1 S2 S3 S4 S5 S16 S13 S14 S28 S29 N b1,29,2 b1,1,0 . S30 N b1,30,2 b1,2,0 . F8 N
      b1,14,2 b1,28,1 . S15 N b1,15,2 b1,5,0 . F6 N b1,16,2 b1,13,1 . F7 F5 F4 F3 F2 F1"
  · rename_i h'4 _ _ _ _ _ _ _ _ _ h'14 _ _ _ h'18 _ h'20 _ _
    let t'1 := Py.Dec.number (1 : Int) (-2 : Int)
    py_replay [
      h'4,
      h'14,
      h'18,
      h'20,
      Py.Dec.literal t'1 ((1 : Rat) / (100 : Rat)) ((1 : Rat) / (100 : Rat)) (-2 : Int) (2 : Int) (-2 : Int) (by decide +kernel),
      Py.Fact.dec_valid net rate (Py.Dec.mul net rate),
      Py.Fact.dec_valid (Py.Dec.mul net rate) t'1 (Py.Dec.quantize (Py.Dec.mul net rate) t'1 Py.Dec.Rounding.halfUp),
      Py.Fact.dec_quantize (Py.Dec.mul net rate) t'1 Py.Dec.Rounding.halfUp]
      "= x0 ~ 2 < x1 2 < x2 2 ? ? = x3 0 = x4 ~ 2 ? ? ≤ x5 2 ≤ x6 ~ 2 < x1 3 < x2 3 ≤ 2 x7 = x1 2 = x2 2 < x7 3 < x3 3 ≤ 2
      x8 = x7 2 = x3 2 = x8 0 = x8 2 = x7 0 ≤ x4 100 ? ? ? = x0 x4 ? ? ? ≤ x0 ~ 2 ; ¬ a0 a1 a2 a3 a4 ∧ a5 ∧ a6 ∧ a7 ∧ a8 ∧
      a9 a10 ↔ a3 ∧ a11 ∧ a12 → a13 ∨ a14 a15 ↔ a4 ∧ a16 ∧ a17 → a18 ∨ a19 a20 → a5 ∧ ∨ a21 a22 ∧ → a23 → a24 → a25 → a26
      a21 → a21 ∧ a23 ∧ a27 ∧ a28 ∧ a29 ∧ a30 a31 ; S0 F0 S1 S2 S3 S4 S5 S6 S21 S28 S32 N b1,6,2 b1,28,2 s1,0 b1,32,0 . .
      N b1,32,1 b1,28,0 b1,6,0 . F8 S22 S13 S14 N b1,14,2 b1,1,0 . S15 N b1,15,2 b1,2,0 . F6 S20 N b1,20,2 b1,5,0 . S18
      S19 N b1,19,2 b1,13,1 . F7 N b1,22,2 b1,18,1 . F8 F5 F5 F4 F3 F2 F1"
  · let t'1 := Py.Dec.number (1 : Int) (-2 : Int)
    let t'2 := Py.Dec.number (5 : Int) (-3 : Int)
    let t'3 := Py.Dec.quantize (Py.Dec.mul net rate) t'1 Py.Dec.Rounding.halfUp
    py_replay [
      Py.Dec.literal t'1 ((1 : Rat) / (100 : Rat)) ((1 : Rat) / (100 : Rat)) (-2 : Int) (2 : Int) (-2 : Int) (by decide +kernel),
      Py.Dec.literal t'2 ((1 : Rat) / (200 : Rat)) ((1 : Rat) / (1000 : Rat)) (-3 : Int) (3 : Int) (-2 : Int) (by decide +kernel),
      Py.Fact.dec_sub t'3 t'2,
      Py.Fact.dec_valid t'3 t'2 (Py.Dec.sub t'3 t'2),
      Py.Fact.dec_quantize (Py.Dec.mul net rate) t'1 Py.Dec.Rounding.halfUp,
      Py.Fact.dec_rounds (Py.Dec.sub t'3 t'2) (Py.Dec.subtracted (Py.Dec.value t'3) (Py.Dec.value t'2))]
      "? = x0 0 = x1 ~ 2 ? ? ≤ x2 2 ≤ x3 ~ 2 = x4 0 = x5 ~ 3 ? ? ≤ x6 3 ≤ x7 ~ 2 = x8 0 ? = x9 0 ? ? < x8 3 < x4 3 ≤ 2 x9 =
      x8 2 = x4 2 = x10 0 ≤ x1 100 ? ? ? = x11 x1 ? ? ? < x9 2 ? ? ≤ x12 x13 ? ? ; ¬ a0 ∧ a1 ∧ a2 ∧ a3 ∧ a4 ∧ a5 a6 ∧ a7 ∧
      a8 ∧ a9 ∧ a10 ∧ a11 a12 ∧ → a13 → a7 a14 ∧ → a15 ∧ a13 a7 → a16 a17 ↔ a0 ∧ a18 ∧ a19 → a20 ∨ a21 a22 → a1 ∧ ∨ a13
      a21 ∧ → a23 → a24 → a25 → a26 a13 → a13 ∧ a23 ∧ a27 ∧ a28 ∧ a29 ∧ a30 a31 → a14 ∧ a32 ∧ → a15 ∧ a33 ∧ a34 a35 → a36
      → a37 a15 ; L128,524288 N b1,19,1 b1,7,0 . S0 F0 S1 S7 S19 S13 S14 S32 S18 S20 N b1,20,0 b1,32,0 . F4 N b1,18,1
      b1,13,0 . F6 F3 S21 S18 S19 F4 K0 N b1,18,1 b1,21,0 . F5 K0 F2 F1"
  · let t'1 := Py.Dec.number (1 : Int) (-2 : Int)
    let t'2 := Py.Dec.number (5 : Int) (-3 : Int)
    let t'3 := Py.Dec.quantize (Py.Dec.mul net rate) t'1 Py.Dec.Rounding.halfUp
    let t'4 := Py.Dec.subtracted (Py.Dec.value t'3) (Py.Dec.value t'2)
    py_replay [
      Py.Dec.literal t'1 ((1 : Rat) / (100 : Rat)) ((1 : Rat) / (100 : Rat)) (-2 : Int) (2 : Int) (-2 : Int) (by decide +kernel),
      Py.Dec.literal t'2 ((1 : Rat) / (200 : Rat)) ((1 : Rat) / (1000 : Rat)) (-3 : Int) (3 : Int) (-2 : Int) (by decide +kernel),
      Py.Fact.dec_inRange t'3 t'2 (Py.Dec.sub t'3 t'2),
      Py.Fact.dec_quantize (Py.Dec.mul net rate) t'1 Py.Dec.Rounding.halfUp,
      Py.Fact.dec_sub t'3 t'2,
      Py.Fact.dec_rounds (Py.Dec.sub t'3 t'2) t'4,
      Py.Fact.dec_subtracted (Py.Dec.value t'3) (Py.Dec.value t'2),
      Py.Fact.dec_nearest t'4,
      Py.Linear.clashes ([(Py.Dec.nearest t'4), t'4, (Py.Dec.ten (-2 : Int)), (Py.Dec.value t'2), (Py.Dec.ten (Py.Dec.exponent t'1)), (Py.Dec.value t'3)] : List Rat) ([] : List Int)
        [.lt (.v 0) (.pow (.k 10) 100),
        .le (.v 0) (.k 0),
        .le (.k 0) (.v 1),
        .le (.v 1) (.k 0),
        .eq (.v 2) (.div (.k 1) (.k 100)),
        .lt (.div (.k 1) (.k 100)) (.v 2),
        .eq (.v 3) (.div (.k 1) (.k 200)),
        .lt (.div (.k 1) (.k 200)) (.v 3),
        .eq (.v 2) (.v 4),
        .lt (.v 2) (.v 4),
        .lt (.v 3) (.div (.k 1) (.k 200)),
        .lt (.v 5) (.mul (.pow (.k 10) 28) (.v 4)),
        .eq (.v 1) (.sub (.v 5) (.v 3)),
        .le (.mul (.mul (.k 2) (.pow (.k 10) 27)) (.sub (.v 0) (.v 1))) (.add (.v 1) (.div (.k 1) (.pow (.k 10) 30))),
        .lt (.neg (.pow (.k 10) 100)) (.v 0),
        .le (.k 0) (.v 0),
        .lt (.neg (.mul (.pow (.k 10) 28) (.v 4))) (.v 5),
        .le (.mul (.mul (.k 2) (.pow (.k 10) 27)) (.sub (.v 1) (.v 0))) (.sub (.div (.k 1) (.pow (.k 10) 30)) (.v 1))]
        [.no 0 1 (.yes 1 1 .nil),
        .no 2 1 (.no 3 1 .nil),
        .yes 4 1 (.yes 5 1 .nil),
        .yes 6 1 (.yes 7 1 .nil),
        .yes 8 (-1) (.yes 9 1 .nil),
        .yes 6 (-1) (.yes 10 1 .nil),
        .yes 11 2000000000000000000000000001 (.no 0 2000000000000000000000000000 (.yes 12 2000000000000000000000000001 (.yes 13 1 (.no 5 20000000000000000000000000010000000000000000000000000000 (.no 10 2000000000000000000000000001 (.no 9 20000000000000000000000000010000000000000000000000000000 .nil)))))),
        .no 14 1 (.yes 15 1 .nil),
        .yes 16 2000000000000000000000000001 (.no 14 2000000000000000000000000000 (.yes 12 (-2000000000000000000000000001) (.yes 17 1 (.no 5 20000000000000000000000000010000000000000000000000000000 (.no 7 2000000000000000000000000001 (.no 9 20000000000000000000000000010000000000000000000000000000 .nil))))))] (by decide +kernel),
      Py.Replay.applied (Py.Replay.same (fun (k' : Int) => Py.Dec.ten k')) (-2 : Int) (Py.Dec.exponent t'1)]
      "? = x0 0 = x1 ~ 2 ? ? ≤ x2 2 ≤ x3 ~ 2 = x4 0 = x5 ~ 3 ? ? ≤ x6 3 ≤ x7 ~ 2 = x8 0 = x9 0 = x8 2 = x10 0 ≤ x1 100 ? ?
      ? = x11 x1 ? ? ? ? ? ? < x9 2 ? ? ≤ x12 x13 ? ? ? ≤ x13 x14 ≤ x13 x6 ? ? ? ? ? ? ? ? ? ? ? ? ? = ~ 2 x1 ≤ ~ 2 x1 ; ¬
      a0 ∧ a1 ∧ a2 ∧ a3 ∧ a4 ∧ a5 a6 ∧ a7 ∧ a8 ∧ a9 ∧ a10 ∧ a11 a12 ↔ a0 → a13 → a7 a14 → a1 ∧ ∨ a13 a15 ∧ → a16 → a17 →
      a18 → a19 a13 → a13 ∧ a16 ∧ a20 ∧ a21 ∧ a22 ∧ a23 a24 ∧ → a13 → a7 a25 ∧ → a14 ∧ a13 a7 → a26 a27 → a25 ∧ a28 ∧ →
      a14 ∧ a29 ∧ a30 a31 → a32 → a33 a14 ∧ a34 ∨ a35 a36 ∧ → a37 ∧ a38 ∧ a39 a40 → a41 ∧ a42 ∧ a43 a44 ∧ → ¬ a33 → a42 ⊥
      ∧ → ¬ a37 → ¬ a41 ⊥ ∧ → a4 → a45 ⊥ ∧ → a9 → a46 ⊥ ∧ → a47 → a48 ⊥ ∧ → a9 → a49 ⊥ ∧ → a23 → ¬ a33 → a34 → a39 → ¬ a45
      → ¬ a49 → ¬ a48 ⊥ ∧ → ¬ a32 → a38 ⊥ ∧ → a22 → ¬ a32 → a34 → a44 → ¬ a45 → ¬ a46 → ¬ a48 ⊥ ⊤ → ∧ ⊤ a50 a47 ;
      L4,1125899906842624 S51 N s1,50 b1,51,0 . b1,2,0 . N b1,2,2 b1,51,1 . S0 F0 S1 S2 S4 S7 S9 S13 S14 F3 S22 S23 S25
      S34 S45 F9 S46 F9 S49 F9 S50 S37 S38 S39 S32 S47 S33 F6 S48 F9 F9 F10 F9 F8 F8 S41 S42 S44 S33 S32 F6 S48 S47 F9 S50
      F10 K0 F9 F9 F8 F8 F9 K0 F7 F5 F4 F4 F3 F2 F2 F1 F1 F1"
  · py_plain
  · py_plain
  · rename_i h'4 _ _ _ _ _ _ _ _ _ h'14 _ _ _ h'18 _ h'20 _ _
    let t'1 := Py.Dec.number (1 : Int) (-2 : Int)
    let t'2 := Py.Dec.number (5 : Int) (-3 : Int)
    let t'3 := Py.Dec.quantize (Py.Dec.mul net rate) t'1 Py.Dec.Rounding.halfUp
    py_replay [
      h'4,
      h'14,
      h'18,
      h'20,
      Py.Dec.literal t'1 ((1 : Rat) / (100 : Rat)) ((1 : Rat) / (100 : Rat)) (-2 : Int) (2 : Int) (-2 : Int) (by decide +kernel),
      Py.Dec.literal t'2 ((1 : Rat) / (200 : Rat)) ((1 : Rat) / (1000 : Rat)) (-3 : Int) (3 : Int) (-2 : Int) (by decide +kernel),
      Py.Fact.dec_quantize (Py.Dec.mul net rate) t'1 Py.Dec.Rounding.halfUp,
      Py.Fact.dec_valid net rate (Py.Dec.mul net rate),
      Py.Fact.dec_valid (Py.Dec.mul net rate) t'1 t'3,
      Py.Fact.dec_sub t'3 t'2,
      Py.Fact.dec_rounds (Py.Dec.sub t'3 t'2) (Py.Dec.subtracted (Py.Dec.value t'3) (Py.Dec.value t'2))]
      "< x0 2 < x1 2 < x2 2 ? ? = x3 0 = x4 ~ 2 ? ? ≤ x5 2 ≤ x6 ~ 2 = x7 0 = x8 ~ 3 ? ? ≤ x9 3 ≤ x10 ~ 2 = x11 0 = x11 2 =
      x12 0 ≤ x4 100 ? ? ? = x13 x4 ? ? ? < x1 3 < x2 3 ≤ 2 x12 = x1 2 = x2 2 < x12 3 < x3 3 ≤ 2 x11 = x12 2 = x3 2 ? = x0
      0 ? ? ? ? ≤ x14 x15 ? ? ; ¬ a0 a1 a2 a3 a4 ∧ a5 ∧ a6 ∧ a7 ∧ a8 ∧ a9 a10 ∧ a11 ∧ a12 ∧ a13 ∧ a14 ∧ a15 a16 → a5 ∧ ∨
      a17 a18 ∧ → a19 → a20 → a21 → a22 a17 → a17 ∧ a19 ∧ a23 ∧ a24 ∧ a25 ∧ a26 a27 ↔ a3 ∧ a28 ∧ a29 → a30 ∨ a31 a32 ↔ a4
      ∧ a33 ∧ a34 → a35 ∨ a36 a37 ∧ → a17 → a11 a38 ∧ → a39 ∧ a17 a11 → a40 a41 → a38 ∧ a0 ∧ → a39 ∧ a42 ∧ a43 a44 → a45 →
      a46 a39 ; S0 F0 S1 S2 S3 S4 S5 S11 S38 F11 S17 F10 S18 S32 N b1,32,2 b1,2,0 . S30 S31 N b1,31,2 b1,1,0 . F8 S36 N
      b1,36,2 b1,30,1 . S37 N b1,37,2 b1,5,0 . S35 F9 N b1,18,2 b1,35,1 . F7 F6 F5 F4 F3 F2 F1"
  · rename_i h'1 _ h'3 _ h'5 h'6 h'7 h'8 h'9 h'10 h'11 _ h'13 _ h'15 h'16 _ _ h'19 h'20 h'21 h'22
    clear h'1 h'3 h'5 h'6 h'7 h'8 h'9 h'10 h'11 h'13 h'15 h'16 h'19 h'20 h'21 h'22
    have := Py.Fact.dec_valid net rate (Py.Dec.mul net rate)
    py_ground
  · py_plain
  · py_plain
  · let t'1 := Py.Dec.number (1 : Int) (-2 : Int)
    let t'2 := Py.Dec.number (5 : Int) (-3 : Int)
    let t'3 := Py.Dec.quantize (Py.Dec.mul net rate) t'1 Py.Dec.Rounding.halfUp
    py_replay [
      Py.Dec.literal t'1 ((1 : Rat) / (100 : Rat)) ((1 : Rat) / (100 : Rat)) (-2 : Int) (2 : Int) (-2 : Int) (by decide +kernel),
      Py.Dec.literal t'2 ((1 : Rat) / (200 : Rat)) ((1 : Rat) / (1000 : Rat)) (-3 : Int) (3 : Int) (-2 : Int) (by decide +kernel),
      Py.Fact.dec_valid t'3 t'2 (Py.Dec.add t'3 t'2),
      Py.Fact.dec_add t'3 t'2,
      Py.Fact.dec_quantize (Py.Dec.mul net rate) t'1 Py.Dec.Rounding.halfUp,
      Py.Fact.dec_rounds (Py.Dec.add t'3 t'2) (Py.Dec.added (Py.Dec.value t'3) (Py.Dec.value t'2))]
      "? = x0 0 = x1 ~ 2 ? ? ≤ x2 2 ≤ x3 ~ 2 = x4 0 = x5 ~ 3 ? ? ≤ x6 3 ≤ x7 ~ 2 < x8 3 < x4 3 ≤ 2 x9 = x8 2 = x4 2 = x8 0
      ? = x9 0 = x10 0 ≤ x1 100 ? ? ? = x11 x1 ? ? ? < x9 2 ? ? ≤ x12 x13 ? ? ; ¬ a0 ∧ a1 ∧ a2 ∧ a3 ∧ a4 ∧ a5 a6 ∧ a7 ∧ a8
      ∧ a9 ∧ a10 ∧ a11 a12 ↔ a0 ∧ a13 ∧ a14 → a15 ∨ a16 a17 ∧ → a18 → a7 a19 → a20 ∧ a18 a7 → a1 ∧ ∨ a18 a16 ∧ → a21 → a22
      → a23 → a24 a18 → a18 ∧ a21 ∧ a25 ∧ a26 ∧ a27 ∧ a28 a29 → a19 ∧ a30 ∧ → a20 ∧ a31 ∧ a32 a33 → a34 → a35 a20 ;
      L128,16384 N b1,14,1 b1,7,0 . S0 F0 S1 S7 S14 S18 S19 S30 S13 S15 N b1,15,0 b1,30,0 . F3 N b1,13,1 b1,18,0 . F6 F4
      S16 S13 S14 F3 K0 N b1,13,1 b1,16,0 . F5 K0 F2 F1"
  · let t'1 := Py.Dec.number (1 : Int) (-2 : Int)
    let t'2 := Py.Dec.number (5 : Int) (-3 : Int)
    let t'3 := Py.Dec.quantize (Py.Dec.mul net rate) t'1 Py.Dec.Rounding.halfUp
    let t'4 := Py.Dec.added (Py.Dec.value t'3) (Py.Dec.value t'2)
    py_replay [
      Py.Dec.literal t'1 ((1 : Rat) / (100 : Rat)) ((1 : Rat) / (100 : Rat)) (-2 : Int) (2 : Int) (-2 : Int) (by decide +kernel),
      Py.Dec.literal t'2 ((1 : Rat) / (200 : Rat)) ((1 : Rat) / (1000 : Rat)) (-3 : Int) (3 : Int) (-2 : Int) (by decide +kernel),
      Py.Fact.dec_add t'3 t'2,
      Py.Fact.dec_inRange t'3 t'2 (Py.Dec.add t'3 t'2),
      Py.Fact.dec_quantize (Py.Dec.mul net rate) t'1 Py.Dec.Rounding.halfUp,
      Py.Fact.dec_rounds (Py.Dec.add t'3 t'2) t'4,
      Py.Fact.dec_added (Py.Dec.value t'3) (Py.Dec.value t'2),
      Py.Fact.dec_nearest t'4,
      Py.Linear.clashes ([(Py.Dec.nearest t'4), t'4, (Py.Dec.ten (-2 : Int)), (Py.Dec.value t'2), (Py.Dec.value t'3), (Py.Dec.ten (Py.Dec.exponent t'1))] : List Rat) ([] : List Int)
        [.lt (.v 0) (.pow (.k 10) 100),
        .le (.v 0) (.k 0),
        .le (.k 0) (.v 1),
        .le (.v 1) (.k 0),
        .eq (.v 2) (.div (.k 1) (.k 100)),
        .lt (.div (.k 1) (.k 100)) (.v 2),
        .eq (.v 3) (.div (.k 1) (.k 200)),
        .lt (.v 3) (.div (.k 1) (.k 200)),
        .eq (.v 1) (.add (.v 4) (.v 3)),
        .lt (.v 1) (.add (.v 4) (.v 3)),
        .lt (.div (.k 1) (.k 200)) (.v 3),
        .lt (.v 4) (.mul (.pow (.k 10) 28) (.v 5)),
        .le (.mul (.mul (.k 2) (.pow (.k 10) 27)) (.sub (.v 0) (.v 1))) (.add (.v 1) (.div (.k 1) (.pow (.k 10) 30))),
        .eq (.v 2) (.v 5),
        .lt (.add (.v 4) (.v 3)) (.v 1),
        .lt (.neg (.pow (.k 10) 100)) (.v 0),
        .le (.k 0) (.v 0),
        .lt (.neg (.mul (.pow (.k 10) 28) (.v 5))) (.v 4),
        .le (.mul (.mul (.k 2) (.pow (.k 10) 27)) (.sub (.v 1) (.v 0))) (.sub (.div (.k 1) (.pow (.k 10) 30)) (.v 1))]
        [.no 0 1 (.yes 1 1 .nil),
        .no 2 1 (.no 3 1 .nil),
        .yes 4 1 (.yes 5 1 .nil),
        .yes 6 (-1) (.yes 7 1 .nil),
        .yes 8 (-1) (.yes 9 1 .nil),
        .yes 6 1 (.yes 10 1 .nil),
        .yes 11 2000000000000000000000000001 (.no 0 2000000000000000000000000000 (.yes 12 1 (.yes 13 (-20000000000000000000000000010000000000000000000000000000) (.no 5 20000000000000000000000000010000000000000000000000000000 (.no 10 2000000000000000000000000001 (.no 14 2000000000000000000000000001 .nil)))))),
        .yes 8 1 (.yes 14 1 .nil),
        .no 15 1 (.yes 16 1 .nil),
        .yes 17 2000000000000000000000000001 (.no 15 2000000000000000000000000000 (.yes 18 1 (.yes 13 (-20000000000000000000000000010000000000000000000000000000) (.no 5 20000000000000000000000000010000000000000000000000000000 (.no 7 2000000000000000000000000001 (.no 9 2000000000000000000000000001 .nil))))))] (by decide +kernel),
      Py.Replay.applied (Py.Replay.same (fun (k' : Int) => Py.Dec.ten k')) (-2 : Int) (Py.Dec.exponent t'1)]
      "? = x0 0 = x1 ~ 2 ? ? ≤ x2 2 ≤ x3 ~ 2 = x4 0 = x5 ~ 3 ? ? ≤ x6 3 ≤ x7 ~ 2 = x8 0 ? = x9 0 = x8 2 = x10 0 ≤ x1 100 ?
      ? ? = x11 x1 ? ? ? < x9 2 ? ? ≤ x12 x13 ? ? ? ≤ x13 x14 ≤ x13 x6 ? ? ? ? ? ? ? ? ? ? ? ? ? ? = ~ 2 x1 ≤ ~ 2 x1 ; ¬
      a0 ∧ a1 ∧ a2 ∧ a3 ∧ a4 ∧ a5 a6 ∧ a7 ∧ a8 ∧ a9 ∧ a10 ∧ a11 a12 ∧ → a13 → a7 a14 → a15 ∧ a13 a7 ↔ a0 → a13 → a7 a15 →
      a1 ∧ ∨ a13 a16 ∧ → a17 → a18 → a19 → a20 a13 → a13 ∧ a17 ∧ a21 ∧ a22 ∧ a23 ∧ a24 a25 → a14 ∧ a26 ∧ → a15 ∧ a27 ∧ a28
      a29 → a30 → a31 a15 ∧ a32 ∨ a33 a34 ∧ → a35 ∧ a36 ∧ a37 a38 → a39 ∧ a40 ∧ a41 a42 ∧ → ¬ a31 → a40 ⊥ ∧ → ¬ a35 → ¬
      a39 ⊥ ∧ → a4 → a43 ⊥ ∧ → a9 → a44 ⊥ ∧ → a32 → a45 ⊥ ∧ → a9 → a46 ⊥ ∧ → a24 → ¬ a31 → a37 → a47 → ¬ a43 → ¬ a46 → ¬
      a48 ⊥ ∧ → a32 → a48 ⊥ ∧ → ¬ a30 → a36 ⊥ ∧ → a23 → ¬ a30 → a42 → a47 → ¬ a43 → ¬ a44 → ¬ a45 ⊥ ⊤ → ∧ ⊤ a49 a47 ;
      L4,562949953421312 S50 N s1,49 b1,50,0 . b1,2,0 . N b1,2,2 b1,50,1 . S0 F0 S1 S2 S4 S7 S9 S13 S15 F4 S23 S24 S32 S43
      F9 S44 F9 S45 F9 S46 F9 S48 F9 S14 S49 S35 S36 S37 S30 S47 S31 F6 F9 F10 F9 F8 F8 S39 S40 S42 S31 S30 F6 S47 F9 S49
      F10 K0 F9 F8 F8 F9 K0 F3 F7 F5 F5 F4 F2 F2 F1 F1 F1"
  · rename_i h'1 _ h'3 _ h'5 h'6 h'7 h'8 h'9 h'10 h'11 _ h'13 _ h'15 h'16 _ h'18 _ h'20 h'21 h'22 h'23
    clear h'1 h'3 h'5 h'6 h'7 h'8 h'9 h'10 h'11 h'13 h'15 h'16 h'18 h'20 h'21 h'22 h'23
    have := Py.Fact.dec_valid net rate (Py.Dec.mul net rate)
    py_ground
  · rename_i h'4 _ _ _ _ _ _ _ _ _ h'14 _ _ _ _ h'19 _ h'21 _ _
    let t'1 := Py.Dec.number (1 : Int) (-2 : Int)
    let t'2 := Py.Dec.number (5 : Int) (-3 : Int)
    let t'3 := Py.Dec.quantize (Py.Dec.mul net rate) t'1 Py.Dec.Rounding.halfUp
    py_replay [
      h'4,
      h'14,
      h'19,
      h'21,
      Py.Dec.literal t'1 ((1 : Rat) / (100 : Rat)) ((1 : Rat) / (100 : Rat)) (-2 : Int) (2 : Int) (-2 : Int) (by decide +kernel),
      Py.Dec.literal t'2 ((1 : Rat) / (200 : Rat)) ((1 : Rat) / (1000 : Rat)) (-3 : Int) (3 : Int) (-2 : Int) (by decide +kernel),
      Py.Fact.dec_valid net rate (Py.Dec.mul net rate),
      Py.Fact.dec_quantize (Py.Dec.mul net rate) t'1 Py.Dec.Rounding.halfUp,
      Py.Fact.dec_valid (Py.Dec.mul net rate) t'1 t'3,
      Py.Fact.dec_add t'3 t'2,
      Py.Fact.dec_rounds (Py.Dec.add t'3 t'2) (Py.Dec.added (Py.Dec.value t'3) (Py.Dec.value t'2))]
      "< x0 2 < x1 2 < x2 2 ? ? = x3 0 = x4 ~ 2 ? ? ≤ x5 2 ≤ x6 ~ 2 = x7 0 = x8 ~ 3 ? ? ≤ x9 3 ≤ x10 ~ 2 < x1 3 < x2 3 ≤ 2
      x11 = x1 2 = x2 2 = x12 0 = x12 2 = x11 0 ≤ x4 100 ? ? ? = x13 x4 ? ? ? < x11 3 < x3 3 ≤ 2 x12 = x11 2 = x3 2 ? = x0
      0 ? ? ≤ x14 x15 ? ? ; ¬ a0 a1 a2 a3 a4 ∧ a5 ∧ a6 ∧ a7 ∧ a8 ∧ a9 a10 ∧ a11 ∧ a12 ∧ a13 ∧ a14 ∧ a15 a16 ↔ a3 ∧ a17 ∧
      a18 → a19 ∨ a20 a21 → a5 ∧ ∨ a22 a23 ∧ → a24 → a25 → a26 → a27 a22 → a22 ∧ a24 ∧ a28 ∧ a29 ∧ a30 ∧ a31 a32 ↔ a4 ∧
      a33 ∧ a34 → a35 ∨ a36 a37 ∧ → a22 → a11 a38 → a39 ∧ a22 a11 → a38 ∧ a0 ∧ → a39 ∧ a40 ∧ a41 a42 → a43 → a44 a39 ; S0
      F0 S1 S2 S3 S4 S5 S11 S38 F11 S22 F10 S23 S20 N b1,20,2 b1,1,0 . S21 N b1,21,2 b1,2,0 . S19 F7 S36 N b1,36,2 b1,19,1
      . S37 N b1,37,2 b1,5,0 . S35 F9 N b1,23,2 b1,35,1 . F8 F6 F5 F4 F3 F2 F1"
  · rename_i h'4 _ _ _ _ _ _ _ _ _ h'14 _ _ _ h'18 _ h'20 _ _
    let t'1 := Py.Dec.number (1 : Int) (-2 : Int)
    let t'2 := Py.Dec.number (5 : Int) (-3 : Int)
    let t'3 := Py.Dec.quantize (Py.Dec.mul net rate) t'1 Py.Dec.Rounding.halfUp
    let t'4 := Py.Dec.subtracted (Py.Dec.value t'3) (Py.Dec.value t'2)
    let t'5 := Py.Dec.value (Py.Dec.mul net rate)
    py_replay [
      h'4,
      h'14,
      h'18,
      h'20,
      Py.Dec.literal t'1 ((1 : Rat) / (100 : Rat)) ((1 : Rat) / (100 : Rat)) (-2 : Int) (2 : Int) (-2 : Int) (by decide +kernel),
      Py.Dec.literal t'2 ((1 : Rat) / (200 : Rat)) ((1 : Rat) / (1000 : Rat)) (-3 : Int) (3 : Int) (-2 : Int) (by decide +kernel),
      Py.Fact.dec_valid (Py.Dec.mul net rate) t'1 t'3,
      Py.Fact.dec_valid net rate (Py.Dec.mul net rate),
      Py.Fact.dec_sub t'3 t'2,
      Py.Fact.dec_quantize (Py.Dec.mul net rate) t'1 Py.Dec.Rounding.halfUp,
      Py.Fact.dec_le (Py.Dec.sub t'3 t'2) (Py.Dec.mul net rate),
      Py.Fact.dec_mul net rate,
      Py.Fact.dec_rounds (Py.Dec.sub t'3 t'2) t'4,
      Py.Fact.dec_rounds (Py.Dec.mul net rate) (Py.Dec.multiplied (Py.Dec.value net) (Py.Dec.value rate)),
      Py.Fact.dec_halfUp t'5 (Py.Dec.exponent t'1),
      Py.Fact.dec_subtracted (Py.Dec.value t'3) (Py.Dec.value t'2),
      Py.Fact.dec_nearest t'4,
      Py.Fact.dec_between (Py.Dec.mul net rate) t'4,
      Py.Linear.clashes ([t'4, (Py.Dec.value t'3), (Py.Dec.ten (Py.Dec.exponent t'1)), (Py.Dec.nearest t'4), (Py.Dec.ten (-2 : Int)), (Py.Dec.value t'2), (Py.Dec.roundAt Py.Dec.Rounding.halfUp (Py.Dec.exponent t'1) t'5), t'5, (Py.Dec.value (Py.Dec.sub t'3 t'2))] : List Rat) ([] : List Int)
        [.le (.k 0) (.v 0),
        .le (.v 0) (.k 0),
        .lt (.v 1) (.mul (.pow (.k 10) 28) (.v 2)),
        .lt (.v 3) (.pow (.k 10) 100),
        .le (.mul (.mul (.k 2) (.pow (.k 10) 27)) (.sub (.v 3) (.v 0))) (.add (.v 0) (.div (.k 1) (.pow (.k 10) 30))),
        .lt (.div (.k 1) (.k 100)) (.v 4),
        .lt (.v 5) (.div (.k 1) (.k 200)),
        .lt (.sub (.v 1) (.v 5)) (.v 0),
        .lt (.v 4) (.v 2),
        .eq (.v 5) (.div (.k 1) (.k 200)),
        .lt (.neg (.pow (.k 10) 100)) (.v 3),
        .le (.k 0) (.v 3),
        .le (.v 3) (.k 0),
        .le (.mul (.k 2) (.sub (.v 6) (.v 7))) (.v 2),
        .le (.v 0) (.v 7),
        .lt (.v 6) (.v 1),
        .eq (.v 1) (.v 6),
        .le (.v 8) (.v 7),
        .le (.v 3) (.v 7),
        .lt (.v 3) (.v 8),
        .eq (.v 8) (.v 3),
        .lt (.div (.k 1) (.k 200)) (.v 5),
        .eq (.v 0) (.sub (.v 1) (.v 5)),
        .lt (.v 0) (.sub (.v 1) (.v 5)),
        .lt (.neg (.mul (.pow (.k 10) 28) (.v 2))) (.v 1),
        .le (.mul (.mul (.k 2) (.pow (.k 10) 27)) (.sub (.v 0) (.v 3))) (.sub (.div (.k 1) (.pow (.k 10) 30)) (.v 0)),
        .eq (.v 4) (.v 2),
        .eq (.v 4) (.div (.k 1) (.k 100))]
        [.no 0 1 (.no 1 1 .nil),
        .yes 2 2000000000000000000000000001 (.no 3 2000000000000000000000000000 (.yes 4 1 (.no 5 20000000000000000000000000010000000000000000000000000000 (.no 6 2000000000000000000000000001 (.no 7 2000000000000000000000000001 (.no 8 20000000000000000000000000010000000000000000000000000000 .nil)))))),
        .yes 9 (-1) (.yes 6 1 .nil),
        .no 10 1 (.yes 11 1 .nil),
        .no 3 1 (.yes 12 1 .nil),
        .yes 13 1 (.no 14 2 (.no 5 1 (.no 6 2 (.no 15 2 (.no 7 2 (.no 8 1 .nil)))))),
        .yes 16 1 (.yes 15 1 .nil),
        .no 17 1 (.yes 18 1 (.no 19 1 .nil)),
        .yes 20 1 (.yes 19 1 .nil),
        .yes 9 1 (.yes 21 1 .nil),
        .yes 22 (-1) (.yes 23 1 .nil),
        .yes 24 2000000000000000000000000001 (.no 10 2000000000000000000000000000 (.yes 25 1 (.no 5 20000000000000000000000000010000000000000000000000000000 (.no 21 2000000000000000000000000001 (.no 23 2000000000000000000000000001 (.no 8 20000000000000000000000000010000000000000000000000000000 .nil)))))),
        .yes 26 (-1) (.yes 8 1 .nil),
        .yes 22 1 (.yes 7 1 .nil),
        .yes 27 1 (.yes 5 1 .nil)] (by decide +kernel),
      Py.Replay.applied (Py.Replay.same (fun (k' : Int) => Py.Dec.ten k')) (-2 : Int) (Py.Dec.exponent t'1)]
      "? < x0 2 < x1 2 ? ? = x2 0 = x3 ~ 2 ? ? ≤ x4 2 ≤ x5 ~ 2 = x6 0 = x7 ~ 3 ? ? ≤ x8 3 ≤ x9 ~ 2 < x10 3 < x2 3 ≤ 2 x11 =
      x10 2 = x2 2 < x0 3 < x1 3 ≤ 2 x10 = x0 2 = x1 2 = x11 0 ? = x12 0 ? ? = x11 2 = x10 0 ≤ x3 100 ? ? ? = x13 x3 ? ? ?
      < x10 2 ≤ x12 x10 ? = x0 0 = x1 0 ? < x12 2 ? ? ≤ x14 x15 ? ? ? ? ≤ x16 x17 ? ? ? ? ? ? ? ? ? ≤ x15 x18 ≤ x15 x8 ? ?
      ? ? ? ? ? ? ? ? ? ? ? ? ? ? ? ? ? ? ? = ~ 2 x3 ≤ ~ 2 x3 ; ¬ a0 a1 a2 a3 a4 ∧ a5 ∧ a6 ∧ a7 ∧ a8 ∧ a9 a10 ∧ a11 ∧ a12
      ∧ a13 ∧ a14 ∧ a15 a16 ↔ a4 ∧ a17 ∧ a18 → a19 ∨ a20 a21 ↔ a3 ∧ a22 ∧ a23 → a24 ∨ a25 a26 ∧ → a27 → a11 a28 ∧ → a29 ∧
      a27 a11 → a30 a31 → a5 ∧ ∨ a27 a32 ∧ → a33 → a34 → a35 → a36 a27 → a27 ∧ a33 ∧ a37 ∧ a38 ∧ a39 ∧ a40 a41 ↔ a0 ∧ a42
      ∧ a43 → a29 → a33 a44 ∧ → a45 → a46 a47 → a33 ∧ a45 a46 → a28 ∧ a48 ∧ → a29 ∧ a49 ∧ a50 a51 → a52 → a53 a29 → a47 ∧
      a42 ∧ → a33 ∧ a54 ∧ a55 a56 → a57 → a58 a33 ∧ a59 ∧ a60 ∧ → a61 a62 → a63 a64 ∧ a65 ∨ a66 a67 ∧ → a68 ∧ a69 ∧ a70
      a71 → a72 ∧ a73 ∧ a74 a75 → a55 ∧ → a76 a77 → a78 a79 ∧ → ¬ a68 → ¬ a72 ⊥ ∧ → a40 → ¬ a53 → a70 → ¬ a80 → ¬ a81 → ¬
      a82 → ¬ a83 ⊥ ∧ → a13 → a81 ⊥ ∧ → ¬ a52 → a69 ⊥ ∧ → ¬ a53 → a73 ⊥ ∧ → a59 → ¬ a76 → ¬ a80 → ¬ a81 → ¬ a84 → ¬ a82 →
      ¬ a83 ⊥ ∧ → a37 → a84 ⊥ ∧ → ¬ a44 → a77 → ¬ a85 ⊥ ∧ → a49 → a85 ⊥ ∧ → a13 → a86 ⊥ ∧ → a65 → a87 ⊥ ∧ → a39 → ¬ a52 →
      a75 → ¬ a80 → ¬ a86 → ¬ a87 → ¬ a83 ⊥ ∧ → a88 → a83 ⊥ ∧ → a65 → a82 ⊥ ∧ → a8 → a80 ⊥ ⊤ → ∧ ⊤ a89 a88 ; L33554434,0 N
      b1,25,2 b1,1,0 . L67108868,0 N b1,26,2 b1,2,0 . S0 F0 S1 S2 S3 S4 S5 S6 S8 S11 S13 S59 S65 S81 F19 S86 F19 S87 F19
      S82 F19 S80 F19 S88 S42 S27 S28 S33 S37 S39 S40 S45 S46 S84 F19 S83 F19 S47 S55 S76 S77 S29 S49 S85 F19 S44 S43 F11
      N b1,33,2 b1,43,1 b1,29,0 . F19 F13 S68 S69 S70 S53 S52 F13 F19 F19 F17 F17 S72 S73 S75 S53 S52 F13 F19 F19 F17 F17
      F19 F18 F19 F14 F12 F12 F12 F10 F10 F10 F10 F9 S32 S25 K1 S26 K0 S24 F8 S20 N b1,20,2 b1,24,1 . S21 N b1,21,2 b1,5,0
      . S19 F7 N b1,32,2 b1,19,1 . F10 S24 S25 K1 S26 K0 F8 N b1,42,1 b1,24,1 . S89 F20 S90 N s1,89 b1,90,0 . b1,6,0 . N
      b1,6,2 b1,90,1 . F16 F15 F6 F6 F5 F5 F5 F4 F3 F2 F1"
  · rename_i h'3 _ _ h'6 _ _ _ _ _ _ h'13 _ _ h'16 _ _ _ _ _ _
    let t'1 := Py.Dec.ofInt (1000000000 : Int)
    let t'2 := Py.Dec.number (1 : Int) (-2 : Int)
    let t'3 := Py.Dec.number (5 : Int) (-3 : Int)
    let t'4 := Py.Dec.quantize (Py.Dec.mul net rate) t'2 Py.Dec.Rounding.halfUp
    let t'5 := Py.Dec.value (Py.Dec.mul net rate)
    let t'6 := Py.Dec.multiplied (Py.Dec.value net) (Py.Dec.value rate)
    let t'7 := Py.Dec.added (Py.Dec.value t'4) (Py.Dec.value t'3)
    py_replay [
      h'3,
      h'6,
      h'13,
      h'16,
      Py.Dec.literal (Py.Dec.ofInt (0 : Int)) (0 : Rat) (1 : Rat) (0 : Int) (-30 : Int) (-30 : Int) (by decide +kernel),
      Py.Dec.literal t'1 (1000000000 : Rat) (1 : Rat) (0 : Int) (-9 : Int) (9 : Int) (by decide +kernel),
      Py.Dec.literal t'2 ((1 : Rat) / (100 : Rat)) ((1 : Rat) / (100 : Rat)) (-2 : Int) (2 : Int) (-2 : Int) (by decide +kernel),
      Py.Dec.literal (Py.Dec.ofInt (1 : Int)) (1 : Rat) (1 : Rat) (0 : Int) (0 : Int) (0 : Int) (by decide +kernel),
      Py.Dec.literal t'3 ((1 : Rat) / (200 : Rat)) ((1 : Rat) / (1000 : Rat)) (-3 : Int) (3 : Int) (-2 : Int) (by decide +kernel),
      Py.Fact.dec_le (Py.Dec.ofInt (0 : Int)) net,
      Py.Fact.dec_le net t'1,
      Py.Fact.dec_quantize (Py.Dec.mul net rate) t'2 Py.Dec.Rounding.halfUp,
      Py.Fact.dec_le (Py.Dec.ofInt (0 : Int)) rate,
      Py.Fact.dec_mul net rate,
      Py.Fact.dec_lt (Py.Dec.mul net rate) (Py.Dec.add t'4 t'3),
      Py.Fact.dec_add t'4 t'3,
      Py.Fact.dec_le rate (Py.Dec.ofInt (1 : Int)),
      Py.Fact.dec_exponent t'4,
      Py.Fact.dec_halfUp t'5 (Py.Dec.exponent t'2),
      Py.Fact.dec_rounds (Py.Dec.mul net rate) t'6,
      Py.Fact.dec_rounds (Py.Dec.add t'4 t'3) t'7,
      Py.Fact.dec_added (Py.Dec.value t'4) (Py.Dec.value t'3),
      Py.Dec.by_constant (0 : Rat) (Py.Dec.value net) (Py.Dec.value rate),
      Py.Dec.by_constant (1 : Rat) (Py.Dec.value net) (Py.Dec.value rate),
      Py.Fact.dec_fits t'7,
      Py.Fact.dec_nearest t'6,
      Py.Fact.dec_exact t'7,
      Py.Fact.dec_room (Py.Dec.places t'7),
      Py.Linear.clashes ([(Py.Dec.value (Py.Dec.ofInt (0 : Int))), (Py.Dec.value net), t'6, (Py.Dec.value rate), (Py.Dec.nearest t'6), (Py.Dec.ten (-2 : Int)), (Py.Dec.value t'3), (Py.Dec.ten (Py.Dec.exponent t'2)), (Py.Dec.value t'1), (Py.Dec.value (Py.Dec.ofInt (1 : Int))), (Py.Dec.value t'4), (Py.Dec.roundAt Py.Dec.Rounding.halfUp (Py.Dec.exponent t'2) t'5), t'5, t'7, (Py.Dec.room (Py.Dec.places t'7)), (Py.Dec.value (Py.Dec.add t'4 t'3)), (Py.Dec.nearest t'7)] : List Rat) ([] : List Int)
        [.le (.v 0) (.v 1),
        .le (.k 0) (.v 1),
        .lt (.v 0) (.k 0),
        .le (.mul (.k 0) (.v 1)) (.v 2),
        .le (.k 0) (.v 2),
        .le (.v 0) (.v 3),
        .le (.k 0) (.v 3),
        .lt (.neg (.pow (.k 10) 100)) (.v 4),
        .le (.k 0) (.v 4),
        .eq (.v 0) (.k 0),
        .eq (.v 5) (.div (.k 1) (.k 100)),
        .lt (.v 5) (.div (.k 1) (.k 100)),
        .eq (.v 6) (.div (.k 1) (.k 200)),
        .lt (.v 6) (.div (.k 1) (.k 200)),
        .eq (.v 5) (.v 7),
        .lt (.v 7) (.v 5),
        .le (.v 1) (.v 8),
        .lt (.v 4) (.pow (.k 10) 100),
        .le (.v 2) (.mul (.k 1) (.v 1)),
        .le (.mul (.mul (.k 2) (.pow (.k 10) 27)) (.sub (.v 4) (.v 2))) (.add (.v 2) (.div (.k 1) (.pow (.k 10) 30))),
        .lt (.k 1000000000) (.v 8),
        .le (.v 3) (.v 9),
        .le (.v 3) (.k 1),
        .lt (.k 1) (.v 9),
        .eq (.v 9) (.k 1),
        .eq (.v 8) (.k 1000000000),
        .eq (.v 10) (.v 11),
        .lt (.v 10) (.v 11),
        .le (.k 0) (.v 12),
        .eq (.v 12) (.v 4),
        .lt (.neg (.mul (.pow (.k 10) 28) (.v 7))) (.v 11),
        .lt (.mul (.k 2) (.sub (.v 12) (.v 11))) (.v 7),
        .eq (.v 13) (.add (.v 10) (.v 6)),
        .lt (.add (.v 10) (.v 6)) (.v 13),
        .lt (.v 5) (.v 7),
        .le (.mul (.k 2) (.sub (.v 11) (.v 12))) (.v 7),
        .le (.v 13) (.v 14),
        .le (.pow (.k 10) 24) (.v 14),
        .lt (.div (.k 1) (.k 100)) (.v 5),
        .lt (.div (.k 1) (.k 200)) (.v 6),
        .lt (.v 4) (.v 12),
        .lt (.v 11) (.mul (.pow (.k 10) 28) (.v 7)),
        .lt (.v 11) (.v 10),
        .lt (.v 13) (.add (.v 10) (.v 6)),
        .eq (.v 15) (.v 16),
        .lt (.v 15) (.v 16),
        .lt (.neg (.pow (.k 10) 100)) (.v 16),
        .eq (.v 16) (.v 13),
        .lt (.v 16) (.pow (.k 10) 100),
        .lt (.v 12) (.v 15),
        .le (.neg (.v 14)) (.v 13)]
        [.yes 0 1 (.no 1 1 (.no 2 1 .nil)),
        .yes 3 1 (.no 4 1 .nil),
        .yes 5 1 (.no 6 1 (.no 2 1 .nil)),
        .no 7 1 (.yes 8 1 .nil),
        .yes 9 (-1) (.yes 2 1 .nil),
        .yes 10 (-1) (.yes 11 1 .nil),
        .yes 12 (-1) (.yes 13 1 .nil),
        .yes 14 1 (.yes 15 1 .nil),
        .yes 16 2000000000000000000000000001 (.no 17 2000000000000000000000000000 (.yes 18 2000000000000000000000000001 (.yes 19 1 (.no 20 2000000000000000000000000001 .nil)))),
        .yes 21 1 (.no 22 1 (.no 23 1 .nil)),
        .yes 24 1 (.yes 23 1 .nil),
        .yes 25 1 (.yes 20 1 .nil),
        .yes 26 (-1) (.yes 27 1 .nil),
        .no 28 1 (.yes 29 (-1) (.yes 8 1 .nil)),
        .no 30 2 (.yes 28 2 (.yes 31 1 (.no 11 19999999999999999999999999999 (.no 15 19999999999999999999999999999 .nil)))),
        .yes 32 1 (.yes 33 1 .nil),
        .yes 14 (-1) (.yes 34 1 .nil),
        .yes 16 2000000000000000000000000001 (.yes 26 2000000000000000000000000000 (.yes 35 1000000000000000000000000000 (.yes 18 2000000000000000000000000001 (.yes 19 1 (.no 36 2000000000000000000000000000 (.yes 37 2000000000000000000000000000 (.no 20 2000000000000000000000000001 (.no 38 1000000000000000000000000000 (.no 39 2000000000000000000000000000 (.no 40 2000000000000000000000000000 (.no 33 2000000000000000000000000000 (.no 34 1000000000000000000000000000 .nil)))))))))))),
        .yes 12 1 (.yes 39 1 .nil),
        .yes 29 1 (.yes 40 1 .nil),
        .yes 16 2000000000000000000000000001 (.no 41 2000000000000000000000000000 (.yes 35 1000000000000000000000000000 (.yes 18 2000000000000000000000000001 (.yes 19 1 (.no 20 2000000000000000000000000001 (.no 11 19999999999999999999999999999000000000000000000000000000 (.no 40 2000000000000000000000000000 (.no 15 19999999999999999999999999999000000000000000000000000000 .nil)))))))),
        .yes 10 1 (.yes 38 1 .nil),
        .yes 26 1 (.yes 42 1 .nil),
        .yes 32 (-1) (.yes 43 1 .nil),
        .yes 44 (-1) (.yes 45 1 .nil),
        .yes 28 2 (.yes 31 1 (.no 46 2 (.yes 47 (-2) (.no 38 1 (.no 13 2 (.no 27 2 (.no 43 2 (.no 34 1 .nil)))))))),
        .yes 41 1 (.no 48 1 (.yes 47 1 (.no 38 10000000000000000000000000000 (.no 39 1 (.no 42 1 (.no 33 1 (.no 34 10000000000000000000000000000 .nil))))))),
        .no 49 2 (.yes 31 1 (.yes 47 (-2) (.no 38 1 (.no 13 2 (.no 27 2 (.no 45 2 (.no 43 2 (.no 34 1 .nil)))))))),
        .yes 28 2 (.yes 31 1 (.no 50 2 (.yes 37 2 (.no 38 1 (.no 13 2 (.no 27 2 (.no 43 2 (.no 34 1 .nil))))))))] (by decide +kernel),
      Py.Replay.applied (Py.Replay.same (fun (k' : Int) => Py.Dec.ten k')) (-2 : Int) (Py.Dec.exponent t'2)]
      "? ? ? ? ? = x0 0 = x1 0 ? ? ≤ x2 ~ 30 ≤ x3 ~ 30 = x4 0 = x5 0 ? ≤ x6 ~ 9 ≤ x7 9 = x8 0 = x9 ~ 2 ? ? ≤ x10 2 ≤ x11 ~
      2 = x12 0 = x13 0 ? ≤ x14 0 ≤ x15 0 = x16 0 = x17 ~ 3 ? ? ≤ x18 3 ≤ x19 ~ 2 < x20 2 ≤ x0 x20 = x20 0 ? < x4 2 ≤ x20
      x4 ? = x21 0 = x21 2 = x22 0 ≤ x9 100 ? ? ? = x23 x9 ? ? ? < x24 2 ≤ x0 x24 = x24 0 ? ? < x25 2 < x22 x25 = x25 0 ?
      ? < x12 2 ≤ x24 x12 ? ≤ x23 30 ≤ x26 ~ x23 ? ? ? ? ? ? < x22 2 ? ? ≤ x27 x28 ? ? ? ? ≤ x29 x30 ? ? ? ≤ x30 x26 ≤ x30
      x18 ? ? ? ? ? ? ? ? ? ? ? ? ? ? ? ? ? ? ? ? ? ? ? ? < x30 100 ? ? ≤ x30 0 ? ≤ x30 2 ? ≤ x30 4 ? ≤ x30 6 ? ≤ x30 8 ?
      ≤ x30 12 ? ≤ x30 18 ? ? ? ? ? ? ? ? ? ? ? ? ? ? ? ? ? = ~ 2 x9 ≤ x20 0 ≤ x24 0 ≤ ~ 2 x9 ; ¬ a0 a1 a2 a3 a4 ∧ a5 ∧ a6
      ∧ a7 ∧ a8 ∧ a9 a10 ∧ a11 ∧ a12 ∧ a13 ∧ a8 ∧ a14 a15 ∧ a16 ∧ a17 ∧ a18 ∧ a19 ∧ a20 a21 ∧ a22 ∧ a23 ∧ a24 ∧ a8 ∧ a25
      a26 ∧ a27 ∧ a28 ∧ a29 ∧ a30 ∧ a31 a32 ↔ a1 ∧ a33 ∧ a34 → a5 → a35 a36 ↔ a2 ∧ a37 ∧ a38 → a35 → a11 a39 → a16 ∧ ∨ a40
      a41 ∧ → a42 → a43 → a44 → a45 a40 → a40 ∧ a42 ∧ a46 ∧ a47 ∧ a48 ∧ a49 a50 ↔ a3 ∧ a51 ∧ a52 → a5 → a53 a54 ∧ → a35 →
      a53 a55 → a42 ∧ a35 a53 ↔ a0 ∧ a56 ∨ a57 ∧ a42 ∧ a58 a59 ∧ → a40 → a27 a60 → a58 ∧ a40 a27 ↔ a4 ∧ a61 ∧ a62 → a53 →
      a22 a63 → a64 a65 ∧ a66 ∧ a67 ∧ → a68 a69 → a70 a71 → a55 ∧ a72 ∧ → a42 ∧ a73 ∧ a74 a75 → a76 → a77 a42 → a60 ∧ a56
      ∧ → a58 ∧ a78 ∧ a79 a80 → a81 → a82 a58 ∧ a83 ∨ a84 a85 ∧ → a86 a87 ∧ → a88 ∧ → a89 a90 → a91 a92 → a93 ∧ → a89 a92
      → a91 a90 ∧ → a94 a95 ∧ → a88 ∧ → a96 a97 → a98 a99 → a93 ∧ → a96 a99 → a98 a97 → a100 a101 ∧ → a102 ∧ a103 ∧ a104
      a105 → a106 ∧ a107 ∧ a108 a109 → a110 → a111 → a112 a100 ∧ → a113 a114 ∧ → a115 a116 ∧ → a117 a118 ∧ → a119 a120 ∧ →
      a121 a122 ∧ → a123 a124 → a125 a126 ∧ → a36 → ¬ a88 → ¬ a127 ⊥ ∧ → a92 → ¬ a102 ⊥ ∧ → a54 → ¬ a91 → ¬ a127 ⊥ ∧ → ¬
      a76 → a103 ⊥ ∧ → a7 → a127 ⊥ ∧ → a19 → a128 ⊥ ∧ → a29 → a129 ⊥ ∧ → a130 → a131 ⊥ ∧ → a39 → ¬ a77 → a97 → a104 → ¬
      a132 ⊥ ∧ → a63 → ¬ a96 → ¬ a133 ⊥ ∧ → a24 → a133 ⊥ ∧ → a13 → a132 ⊥ ∧ → a46 → a134 ⊥ ∧ → ¬ a68 → a73 → a103 ⊥ ∧ → ¬
      a44 → a68 → a69 → ¬ a128 → ¬ a131 ⊥ ∧ → a83 → a135 ⊥ ∧ → a130 → a136 ⊥ ∧ → a39 → a46 → a66 → a97 → a104 → ¬ a112 →
      a118 → ¬ a132 → ¬ a137 → ¬ a138 → ¬ a139 → ¬ a135 → ¬ a136 ⊥ ∧ → a29 → a138 ⊥ ∧ → a73 → a139 ⊥ ∧ → a39 → ¬ a45 → a66
      → a97 → a104 → ¬ a132 → ¬ a128 → ¬ a139 → ¬ a131 ⊥ ∧ → a19 → a137 ⊥ ∧ → a46 → a140 ⊥ ∧ → a83 → a141 ⊥ ∧ → a78 → a142
      ⊥ ∧ → a68 → a69 → ¬ a81 → a101 → ¬ a137 → ¬ a129 → ¬ a134 → ¬ a141 → ¬ a136 ⊥ ∧ → a45 → ¬ a82 → a101 → ¬ a137 → ¬
      a138 → ¬ a140 → ¬ a135 → ¬ a136 ⊥ ∧ → ¬ a59 → a69 → a101 → ¬ a137 → ¬ a129 → ¬ a134 → ¬ a142 → ¬ a141 → ¬ a136 ⊥ ∧ →
      a68 → a69 → ¬ a111 → a118 → ¬ a137 → ¬ a129 → ¬ a134 → ¬ a141 → ¬ a136 ⊥ ⊤ → ∧ ⊤ a143 a130 ;
      L36893628887055073280,166153499473114484112975882535043072 S84 N b1,117,1 b1,84,0 b1,17,2 b1,47,2 b1,65,0 . S85 N
      b1,117,1 b1,85,0 b1,31,0 . F22 L140737488486400,18446744073709551616 N b1,64,1 b1,47,0 b1,17,0 .
      L20440865929639430002625371832320,4165736735848663970919088402982699851055104 S100 F25 S64 S118 S65 S112 S111 S117
      S110 F27 N b1,110,1 b1,117,0 . K1 F29 F29 F18 S117 F28 S64 S65 K1 F18 K0 K0
      L131072,1361129467683753853853498429727072845824 S143 F30 S146 N s1,143 b1,146,0 . b1,17,0 . N b1,17,2 b1,146,1 .
      L4616189618058952736,9007199254740992 S145 N b1,5,2 b1,52,0 s1,53 b1,145,0 . . N b1,145,1 b1,62,0 b1,22,0 .
      L292057778208,34359738368 S144 N b1,5,2 b1,34,0 s1,35 b1,144,0 . . N b1,144,1 b1,38,0 b1,11,0 .
      L4616189910116730922,170141188531071632644604909702696927232 S92 F29 S35 S36 S88 S91 F23 S54 F29 S53 F13 K1 F29 F10
      K0 L4616189910116730942,16503694795665515477973668464838804766720 S35 S53 S102 S36 S39 S55 S63 S103 S104 S88 S76 S96
      S77 F20 S97 F29 F24 F29 F29 F29 F26 F26 F17 F14 F11 F10 K0 K2 K1 S0 F0 S1 S2 S3 S4 S5 S7 S11 S13 S16 S17 S19 S22 S24
      S27 S29 S31 S34 S38 S52 S62 S66 S83 S127 F29 S128 F29 S129 F29 S133 F29 S132 F29 S135 F29 S138 F29 S137 F29 S141 F29
      S35 S53 S102 S42 S130 S40 S36 S39 S46 S47 S55 S60 S63 S73 S56 S103 S104 S88 S131 F29 S96 S134 F29 S68 S136 F29 S139
      F29 S140 F29 S69 S97 S45 S101 S58 S59 F15 S78 S142 F29 F29 F21 S101 S81 S82 F21 F29 F29 K5 K5 F29 F24 F19 F29 F29
      F29 F26 F26 F21 F20 F17 F16 F14 F12 F12 F11 F10 S35 S53 S102 S42 S36 S39 S55 S63 S73 S103 S104 S88 S96 S68 S139 F29
      S69 S97 S130 S131 F29 S44 S45 S43 F12 N b1,43,1 b1,17,0 . F29 F29 K4 F24 F19 F29 F29 F29 F26 F26 F20 F17 F14 F11 F10
      K0 K1 K3 K2 K4 K0 K1 K3 K2 F22 F19 F17 F13 F11 F10 F9 F9 F9 F8 F8 F7 F7 F7 F6 F6 F5 F5 F4 F3 F2 F1"
