import Py.Core
import Py.Int
import Py.List
import Py.Order
import Py.Table
import Py.Wire
import Py.Rules
import Py.Tactics
