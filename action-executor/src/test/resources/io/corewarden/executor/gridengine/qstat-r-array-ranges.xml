<?xml version='1.0'?>
<job_info>
<queue_info>
<job_list state="running">
<JB_job_number>1</JB_job_number>
<JB_name>run1</JB_name>
<JB_owner>alice</JB_owner>
<state>r</state>
<JAT_start_time>2026-12-25T11:49:33</JAT_start_time>
<queue_name>all.q@node01</queue_name>
<slots>1</slots>
<hard_request name="h_rt" resource_contribution="0.000000">3600</hard_request>
<hard_request name="h_vmem" resource_contribution="0.000000">1G</hard_request>
<hard_req_queue>all.q@node01</hard_req_queue>
</job_list>
<job_list state="running">
<JB_job_number>2</JB_job_number>
<JB_name>susp</JB_name>
<JB_owner>alice</JB_owner>
<state>s</state>
<JAT_start_time>2026-12-25T11:49:33</JAT_start_time>
<queue_name>all.q@node01</queue_name>
<slots>1</slots>
<hard_req_queue>all.q@node01</hard_req_queue>
</job_list>
<job_list state="running">
<JB_job_number>4</JB_job_number>
<JB_name>multihost</JB_name>
<JB_owner>bob</JB_owner>
<state>r</state>
<JAT_start_time>2026-12-25T11:49:38</JAT_start_time>
<queue_name>all.q@node02</queue_name>
<slots>3</slots>
<requested_pe name="mpi">3</requested_pe>
<granted_pe name="mpi">3</granted_pe>
</job_list>
<job_list state="running">
<JB_job_number>5</JB_job_number>
<JB_name>smp2</JB_name>
<JB_owner>carol</JB_owner>
<state>r</state>
<JAT_start_time>2026-12-25T11:49:41</JAT_start_time>
<queue_name>all.q@node02</queue_name>
<slots>2</slots>
<requested_pe name="smp">2</requested_pe>
<granted_pe name="smp">2</granted_pe>
<hard_req_queue>all.q@node02</hard_req_queue>
</job_list>
<job_list state="running">
<JB_job_number>6</JB_job_number>
<JB_name>range-run</JB_name>
<JB_owner>carol</JB_owner>
<state>r</state>
<JAT_start_time>2026-12-25T11:49:43</JAT_start_time>
<queue_name>all.q@node03</queue_name>
<slots>3</slots>
<requested_pe name="smp">2-4</requested_pe>
<granted_pe name="smp">3</granted_pe>
</job_list>
<job_list state="running">
<JB_job_number>7</JB_job_number>
<JB_name>array</JB_name>
<JB_owner>alice</JB_owner>
<state>r</state>
<JAT_start_time>2026-12-25T11:49:45</JAT_start_time>
<queue_name>all.q@node01</queue_name>
<slots>1</slots>
<tasks>1</tasks>
</job_list>
<job_list state="running">
<JB_job_number>7</JB_job_number>
<JB_name>array</JB_name>
<JB_owner>alice</JB_owner>
<state>s</state>
<JAT_start_time>2026-12-25T11:49:45</JAT_start_time>
<queue_name>all.q@node02</queue_name>
<slots>1</slots>
<tasks>4</tasks>
</job_list>
</queue_info>
<job_info>
<job_list state="pending">
<JB_job_number>3</JB_job_number>
<JB_name>eqw</JB_name>
<JB_owner>bob</JB_owner>
<state>Eqw</state>
<JB_submission_time>2026-12-25T11:49:32</JB_submission_time>
<queue_name></queue_name>
<slots>1</slots>
</job_list>
<job_list state="pending">
<JB_job_number>9</JB_job_number>
<JB_name>range-wait</JB_name>
<JB_owner>carol</JB_owner>
<state>qw</state>
<JB_submission_time>2026-12-25T11:49:46</JB_submission_time>
<queue_name></queue_name>
<slots>2</slots>
<requested_pe name="smp">2-4</requested_pe>
<hard_request name="h_rt" resource_contribution="0.000000">600</hard_request>
<soft_request name="arch">lx-amd64</soft_request>
</job_list>
<job_list state="pending">
<JB_job_number>8</JB_job_number>
<JB_name>array-wait</JB_name>
<JB_owner>carol</JB_owner>
<state>qw</state>
<JB_submission_time>2026-12-25T11:49:46</JB_submission_time>
<queue_name></queue_name>
<slots>1</slots>
<tasks>5-25:10</tasks>
</job_list>
<job_list state="pending">
<JB_job_number>13</JB_job_number>
<JB_name>impossible</JB_name>
<JB_owner>bob</JB_owner>
<state>qw</state>
<JB_submission_time>2026-12-25T11:49:46</JB_submission_time>
<queue_name></queue_name>
<slots>1</slots>
<hard_request name="arch" resource_contribution="0.000000">sparc</hard_request>
</job_list>
<job_list state="pending">
<JB_job_number>14</JB_job_number>
<JB_name>queued</JB_name>
<JB_owner>bob</JB_owner>
<state>qw</state>
<JB_submission_time>2026-12-25T11:49:46</JB_submission_time>
<queue_name></queue_name>
<slots>1</slots>
<hard_req_queue>all.q@node01</hard_req_queue>
</job_list>
<job_list state="pending">
<JB_job_number>7</JB_job_number>
<JB_name>array</JB_name>
<JB_owner>alice</JB_owner>
<state>qw</state>
<JB_submission_time>2026-12-25T11:49:43</JB_submission_time>
<queue_name></queue_name>
<slots>1</slots>
<tasks>7,10,16,19</tasks>
</job_list>
<job_list state="pending">
<JB_job_number>7</JB_job_number>
<JB_name>array</JB_name>
<JB_owner>alice</JB_owner>
<state>hqw</state>
<JB_submission_time>2026-12-25T11:49:43</JB_submission_time>
<queue_name></queue_name>
<slots>1</slots>
<tasks>13</tasks>
</job_list>
<job_list state="pending">
<JB_job_number>10</JB_job_number>
<JB_name>held</JB_name>
<JB_owner>bob</JB_owner>
<state>hqw</state>
<JB_submission_time>2026-12-25T11:49:46</JB_submission_time>
<queue_name></queue_name>
<slots>1</slots>
</job_list>
<job_list state="pending">
<JB_job_number>11</JB_job_number>
<JB_name>dependent</JB_name>
<JB_owner>bob</JB_owner>
<state>hqw</state>
<JB_submission_time>2026-12-25T11:49:46</JB_submission_time>
<queue_name></queue_name>
<slots>1</slots>
<predecessor_jobs_req>1</predecessor_jobs_req>
<predecessor_jobs>1</predecessor_jobs>
</job_list>
<job_list state="pending">
<JB_job_number>12</JB_job_number>
<JB_name>later</JB_name>
<JB_owner>bob</JB_owner>
<state>qw</state>
<JB_submission_time>2026-12-25T11:49:46</JB_submission_time>
<queue_name></queue_name>
<slots>1</slots>
</job_list>
</job_info>
</job_info>
