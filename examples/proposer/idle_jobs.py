#!/usr/bin/python3
"""A Corewarden policy in Python: it reports jobs that leave their CPUs idle.

    corewarden enroll --role proposer --out proposer.credential
    ./idle_jobs.py proposer.credential.kcat [CLUSTER]

The site admits it with "proposals: {idle-jobs: {}}" in corewarden.yaml. It needs the
package confluent-kafka (python3-confluent-kafka on Debian).
"""

import json
import sys
import uuid

from confluent_kafka import Consumer, KafkaError, Producer

POLICY = "idle-jobs"


def proposals(window):
    """What is wrong in one window of one node. Corewarden keeps the time, so this keeps no state."""
    for run in window["runs"]:
        # What was poorly measured is unknown, not idle.
        measured = min(window["coverage"], run["coverage"]) >= 0.8
        if measured and run["granted"] >= 4 and run["used"] < 0.1 * run["granted"]:
            yield {
                "id": f"{POLICY}:{uuid.uuid4()}",
                "policy": POLICY,
                "subject": {"job": run["job"], "run": run["run"], "node": window["node"]},
                "code": "idle",
                "reason": f"Job {run['job']} uses {run['used']:.1f} of its {run['granted']:g} CPUs.",
                "advice": "Ask for fewer CPUs, or check that the program runs in parallel.",
                "evidence": {"used": run["used"], "granted": run["granted"]},
            }


def read_settings(path):
    with open(path, encoding="utf-8-sig") as file:
        lines = [line.strip() for line in file]
    return dict(line.split("=", 1) for line in lines if "=" in line and not line.startswith("#"))


def on_error(error):
    """The client retries most errors by itself, but a wrong password stays wrong."""
    if error.code() == KafkaError._AUTHENTICATION:
        sys.exit(f"cannot log in: {error.str()}")


def on_delivery(error, _record):
    if error:
        print(f"a proposal was not sent: {error.str()}", file=sys.stderr)


def main(path, cluster="default"):
    settings = read_settings(path)
    usage, outcomes, target = (f"corewarden.{cluster}.{name}" for name in ("node-usage", "outcomes", "proposals"))
    # A proposal holds from when it arrives, so one that is stuck here had better be dropped.
    producer = Producer({**settings, "enable.idempotence": True, "message.timeout.ms": 15000})
    # It commits no offsets, so it always starts at the present. A group's name begins with its user's.
    group = f"{settings.get('sasl.username', 'proposer')}.{POLICY}"
    consumer = Consumer({**settings, "group.id": group, "enable.auto.commit": False, "error_cb": on_error})
    consumer.subscribe([usage, outcomes])
    try:
        while True:
            producer.poll(0)
            record = consumer.poll(1)
            if record is None:
                continue
            if record.error():
                sys.exit(f"cannot read: {record.error().str()}")
            data = json.loads(record.value())
            if record.topic() == usage:
                for proposal in proposals(data):
                    producer.produce(target, json.dumps(proposal), on_delivery=on_delivery)
            elif data["decision"].startswith(f"proposal/{POLICY}:"):
                print(f"job {data['subject']['job']}: {data['detail']}", flush=True)
    except KeyboardInterrupt:
        pass
    finally:
        consumer.close()
        producer.flush(5)


if __name__ == "__main__":
    if len(sys.argv) not in (2, 3):
        sys.exit(__doc__)
    main(*sys.argv[1:])
