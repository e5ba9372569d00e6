import Py.Wire
