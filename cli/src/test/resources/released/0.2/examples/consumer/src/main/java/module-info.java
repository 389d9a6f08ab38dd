/** Uses slurmtwin on the module path, where only what it exports is in reach. */
module example {
  requires org.slurmtwin.study;
  requires com.fasterxml.jackson.databind;
}
