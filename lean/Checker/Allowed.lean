import Lean
/-!
The syntax that untrusted text may use. What is not listed is refused: in particular anything that
runs code, adds syntax, instances or axioms, or gives a definition a second implementation.
-/
namespace Checker

private def within (prefix_ words : String) : List String :=
  ((words.replace "\n" " ").splitOn " ").filter (· != "") |>.map (prefix_ ++ ·)

private def notations : List String :=
  within "" "null group choice num str char fieldIdx hygieneInfo patternIgnore rawNatLit termIfThenElse
    termDepIfThenElse termIfLet boolIfThenElse coeNotation term!_ term-_ term[_] term#[_,] term¬_ term~~~_
    term∃_,_ termExists_,_ term‹_› term∅ term{_:_//_} termΣ_,_ termΣ'_,_ Bool.term_^^_ Int.term-[_+1]
    BitVec.term__#__" ++
  within "Lean." "binderIdent explicitBinders unbracketedExplicitBinders bracketedExplicitBinders calc
    calcSteps calcFirstStep calcStep term∀__,_ term∃__,_ term_Matches_| modCast" ++
  within "Lean.Parser.Level." "addLit hole imax max paren"

private def commands : List String :=
  within "Lean.Parser.Command." "declaration declModifiers docComment moduleDoc private protected
    noncomputable nonrec definition theorem abbrev example declId declSig optDeclSig declValSimple declValEqns
    whereStructInst mutual open openSimple openOnly openHiding openScoped namespace section sectionHeader end in
    variable universe include omit attribute eraseAttr grindPattern grindPatternCnstrs set_option eoi" ++
  within "Lean.Parser.Termination." "suffix terminationBy decreasingBy partialFixpoint" ++
  within "Lean.Parser.Attr." "simp simple"

private def terms : List String :=
  within "Lean.Parser.Term." "app arrow depArrow forall fun basicFun paren hygienicLParen tuple proj pipeProj
    dotIdent cdot hole syntheticHole explicit explicitUniv namedArgument namedPattern inaccessible ellipsis
    anonymousCtor typeSpec typeAscription explicitBinder implicitBinder strictImplicitBinder instBinder
    binderDefault prop type sort subst show fromTerm suffices sufficesDecl have haveI let letI let_fun letrec
    letRecDecl letRecDecls letConfig letOptEq letPosOpt letNegOpt letOptNondep letOptGeneralize letDecl letId
    letIdDecl letIdDeclNoBinders letPatDecl letEqnsDecl match matchAlt matchAlts matchDiscr matchAltsWhereDecls
    motive generalizingParam trueVal falseVal whereDecls nofun nomatch byTactic byTactic' inferInstanceAs open
    set_option structInst structInstFields structInstField structInstFieldDef structInstFieldEqns structInstLVal
    optEllipsis attributes attrInstance attrKind local scoped do doSeqIndent doSeqBracketed doSeqItem doExpr
    doLet doLetElse doLetRec doLetArrow doHave doIdDecl doPatDecl doReassign doReassignArrow doFor doForDecl doIf
    doIfProp doIfLet doIfLetPure doIfLetBind doUnless doMatch doNested doReturn doBreak doContinue nestedAction
    termReturn"

private def tactics : List String :=
  within "" "tacticBy_cases_:_ tacticFunext___ tacticDecreasing_tactic tacticDecreasing_trivial
    tacticDecreasing_with_ tacticSimp_wf tacticClean_wf tacticGet_elem_tactic" ++
  within "Lean." "calcTactic convCalc_ cdot cdotTk solveTactic Elab.Tactic.Ext.ext Elab.Tactic.Ext.tacticExt1___
    Elab.Tactic.Ext.applyExtTheorem" ++
  within "Lean.Parser.Tactic." "tacticSeq tacticSeq1Indented tacticSeqBracketed paren tactic_<;>_ first
    tacticTry_ tacticRepeat_ repeat' repeat1' tacticIterate____ allGoals anyGoals focus case case' caseArg
    tacticNext_=>_ rotateLeft rotateRight skip done fail failIfSuccess open set_option classical
    tacticUnhygienic_ withReducible withReducibleAndInstances withUnfoldingAll intro intros introMatch revert
    clear clearValue clearValueArg clearValueHyp clearValueStar rename renameI exposeNames exact apply refine
    refine' assumption constructor left right tacticExists_,, tacticAnd_intros contradiction tacticExfalso
    falseOrByContra tacticNofun tacticNomatch_,, tacticTrivial tacticRfl tacticRfl' eqRefl applyRfl acRfl acNf0
    tacticAc_nf_ symm symmSaturate congr subst substVars substEqs injection injections show change specialize
    generalize generalizeArg tacticHave__ tacticHave' tacticHaveI__ tacticLet__ tacticLet'__ tacticLetI__ letrec
    replace tacticSuffices_ extractLets liftLets letToHave obtain rcases rintro rcasesPatLo rcasesPatMed cases
    induction funInduction funCases elimTarget inductionAlts inductionAlt inductionAltLHS match split tacIfThenElse
    tacDepIfThenElse unfold delta rwSeq rewriteSeq tacticRwa__ tacticErw___ rwRuleSeq rwRule location locationHyp
    locationType locationWildcard simp simpAll simpa simpaArgsRest simpaUsingBang simpaUsingBangArgsRest
    tacticSimpa!_ simpArgs dsimp dsimpArgs simpAutoUnfold simpAllAutoUnfold dsimpAutoUnfold simpArith simpAllArith
    simpLemma simpStar simpErase simpPre simpPost discharger optConfig configItem posConfigItem negConfigItem
    valConfigItem decide cbv decide_cbv omega lia cutsat grobner grind_order grind_linarith grind grindParam
    grindLemma grindLemmaMin grindErase tacticBv_omega tacticInfer_instance tacticNorm_cast__ normCast0 pushCast
    tacticExact_mod_cast_ tacticApply_mod_cast_ tacticRw_mod_cast___ tacticAssumption_mod_cast_ solveByElim
    applyAssumption applyRules" ++
  within "Lean.Parser.Tactic.Conv." "conv convSeq convSeq1Indented convSeqBracketed convConvSeq convTactic
    nestedConv nestedTactic nestedTacticCore paren conv·_ conv_<;>_ first convTry_ convRepeat_ allGoals anyGoals
    case case' convNext__=>_ focus skip convDone convRfl lhs rhs convLeft convRight arg argArg convArgs congr fun
    ext convIntro___ enter enterArg enterPattern pattern occs occsIndexed occsWildcard change delta unfold whnf
    zeta reduce cbv rewrite convRw__ convErw__ convApply_ simp dsimp simpMatch normCast"

def allowedKinds : Std.HashSet String := .ofList (notations ++ commands ++ terms ++ tactics)

/-- Families that hold only notation, patterns or `grind` hints; and the macros of our own library. -/
def allowedFamilies : List String :=
  ["term_", "token.", "List.term_", "Std.Legacy.Range.term[", "Py."] ++
  within "Lean." "binderPred Parser.Tactic.rcasesPat. Parser.Tactic.rintroPat. Parser.Tactic.SolveByElim.
    Parser.Attr.grind"

/-- Attributes that may stand on the text's own declarations, and nowhere else. -/
def ownAttributes : List Lean.Name := [`reducible, `irreducible, `inline]

def allowedOptions : List Lean.Name :=
  [`maxHeartbeats, `maxRecDepth, `synthInstance.maxHeartbeats, `synthInstance.maxSize, `exponentiation.threshold]

/-- Ordinary constants that skip a proof or make the kernel run compiled code. -/
def refusedConstants : List String :=
  within "" "sorryAx reduceBool reduceNat ofReduceBool ofReduceNat trustCompiler"

end Checker
