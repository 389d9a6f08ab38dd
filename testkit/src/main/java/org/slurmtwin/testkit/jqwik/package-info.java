/** What jqwik finds as a service. */
@NullMarked
package org.slurmtwin.testkit.jqwik;

import org.jspecify.annotations.NullMarked;
