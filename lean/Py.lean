/- What a stored file imports. -/
import Semantics
import Automation
