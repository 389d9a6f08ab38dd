/** What a policy is shown, and what it may do. The simulator and {@code live} both run this. */
@NullMarked
package org.slurmtwin.cloud.guard;

import org.jspecify.annotations.NullMarked;
