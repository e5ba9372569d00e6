/- Trusted: the definitions that models and statements are made of. A family of values is a file and a line here. -/
import Semantics.Core
import Semantics.Dates
import Semantics.Float
import Semantics.FloatText
import Semantics.DecimalText
import Semantics.Fraction
import Semantics.Heap
import Semantics.Int
import Semantics.Keyed
import Semantics.List
import Semantics.Numerals
import Semantics.Order
import Semantics.Patterns
import Semantics.Scan
import Semantics.Table
import Semantics.Wire
