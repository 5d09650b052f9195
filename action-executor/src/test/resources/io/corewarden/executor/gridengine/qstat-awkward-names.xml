<?xml version='1.0'?>
<job_info>
<queue_info>
</queue_info>
<job_info>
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
<job_list state="pending">
<JB_job_number>15</JB_job_number>
<JB_name>a&amp;b</JB_name>
<JB_owner>bob</JB_owner>
<state>hqw</state>
<JB_submission_time>2026-12-25T11:49:57</JB_submission_time>
<queue_name></queue_name>
<slots>1</slots>
</job_list>
<job_list state="pending">
<JB_job_number>16</JB_job_number>
<JB_name>a%lt;b&gt;c</JB_name>
<JB_owner>bob</JB_owner>
<state>hqw</state>
<JB_submission_time>2026-12-25T11:49:57</JB_submission_time>
<queue_name></queue_name>
<slots>1</slots>
</job_list>
<job_list state="pending">
<JB_job_number>17</JB_job_number>
<JB_name>q&apos;u&quot;o</JB_name>
<JB_owner>bob</JB_owner>
<state>hqw</state>
<JB_submission_time>2026-12-25T11:49:57</JB_submission_time>
<queue_name></queue_name>
<slots>1</slots>
</job_list>
<job_list state="pending">
<JB_job_number>20</JB_job_number>
<JB_name>a]]&gt;b</JB_name>
<JB_owner>bob</JB_owner>
<state>hqw</state>
<JB_submission_time>2026-12-25T11:49:58</JB_submission_time>
<queue_name></queue_name>
<slots>1</slots>
</job_list>
</job_info>
</job_info>
