/- Untrusted: lemmas, rules and tactics. Only proofs see them, and the kernel checks what they give. -/
import Automation.Paths
import Automation.Tactics
import Automation.Dates
import Automation.Keyed
import Automation.Objects
import Automation.Stepping
import Automation.Finite
import Automation.Parsing
import Automation.Facts
import Automation.Matching
import Automation.Replay
import Automation.Replay.Linear
