/** The order in which a job fills the leaves of a switch tree. */
@NullMarked
package org.slurmtwin.topology.placement.select.tree;

import org.jspecify.annotations.NullMarked;
