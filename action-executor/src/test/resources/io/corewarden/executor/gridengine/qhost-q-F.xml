<?xml version='1.0'?>
<qhost>
<host name='global'>
<hostvalue name='num_proc'>-</hostvalue>
</host>
<host name='node01'>
<hostvalue name='num_proc'>2</hostvalue>
<resourcevalue name='slots' dominance='hc'>0.000000</resourcevalue>
<queue name='all.q'>
<queuevalue qname='all.q' name='qtype_string'>BIP</queuevalue>
<queuevalue qname='all.q' name='slots_used'>4</queuevalue>
<queuevalue qname='all.q' name='slots'>4</queuevalue>
<queuevalue qname='all.q' name='slots_resv'>0</queuevalue>
<queuevalue qname='all.q' name='state_string'></queuevalue>
</queue>
</host>
<host name='node02'>
<hostvalue name='num_proc'>2</hostvalue>
<queue name='all.q'>
<queuevalue qname='all.q' name='qtype_string'>BIP</queuevalue>
<queuevalue qname='all.q' name='slots_used'>4</queuevalue>
<queuevalue qname='all.q' name='slots'>4</queuevalue>
<queuevalue qname='all.q' name='slots_resv'>0</queuevalue>
<queuevalue qname='all.q' name='state_string'>d</queuevalue>
</queue>
</host>
<host name='node03'>
<hostvalue name='num_proc'>2</hostvalue>
<queue name='all.q'>
<queuevalue qname='all.q' name='qtype_string'>BIP</queuevalue>
<queuevalue qname='all.q' name='slots_used'>4</queuevalue>
<queuevalue qname='all.q' name='slots'>4</queuevalue>
<queuevalue qname='all.q' name='slots_resv'>0</queuevalue>
<queuevalue qname='all.q' name='state_string'>u</queuevalue>
</queue>
</host>
</qhost>
