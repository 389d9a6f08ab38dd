/** The same module with its tests, so that the testkit is on the module path too. */
open module example {
  requires org.slurmtwin.testkit;
  requires com.fasterxml.jackson.databind;
}
