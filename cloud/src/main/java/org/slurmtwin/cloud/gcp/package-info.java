/** Google's Cluster Toolkit: its blueprints, and a copy of its autoscaler. */
@NullMarked
package org.slurmtwin.cloud.gcp;

import org.jspecify.annotations.NullMarked;
