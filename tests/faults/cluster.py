"""Postgres, Redis, a worker and a web server, with gates that hold a write just before it commits."""

from contextlib import closing, contextmanager
from functools import partial

import psycopg2
import tomli_w
from celery import Celery

from questionnaire.study.planning import PATIENCE
from tests.faults.crowd import PROTOCOL, SLUG, crowd_at
from tests.faults.processes import Server
from tests.support import services
from tests.support.installation import Installation
from tests.support.services import eventually
from tests.support.studies import protocol_fields

GATES = {
    "answer": "INSERT ON questionnaire_answer",
    "plan": "INSERT ON questionnaire_trial",
    "order": "INSERT ON questionnaire_report",
    "report": "UPDATE OF built_at ON questionnaire_report",
}
WAIT_AT_GATE = """CREATE FUNCTION wait_at_gate() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN
    PERFORM pg_advisory_xact_lock_shared(hashtext(current_setting('application_name') || TG_ARGV[0]));
    RETURN NULL;
END $$"""


def open_short_study(installation):
    (installation.folder / "short.toml").write_text(tomli_w.dumps(protocol_fields(**PROTOCOL)))
    installation.run("open_study", SLUG, "--protocol", "short.toml")


class Cluster:
    def __init__(self, folder, stack):
        self.folder = folder
        port, run_postgres = stack.enter_context(services.postgres_files())
        self.postgres = stack.enter_context(Server(run_postgres))
        self.database_url = services.new_database(port)
        port = services.free_port()
        self.redis = stack.enter_context(Server(partial(services.redis_server, port)))
        self.redis_url = f"redis://127.0.0.1:{port}"
        self.site, self.working = self.installation("web"), self.installation("worker")
        open_short_study(self.site)
        self.query(WAIT_AT_GATE)
        for gate, event in GATES.items():
            self.query(
                f"""CREATE CONSTRAINT TRIGGER gate_{gate} AFTER {event} INITIALLY DEFERRED
                FOR EACH ROW EXECUTE FUNCTION wait_at_gate('{gate}')"""
            )
        self.worker = stack.enter_context(Server(self.run_worker))
        self.web = stack.enter_context(Server(self.site.serve))

    def installation(self, name):
        """It has its own port and logs, and Postgres knows its connections by this name."""
        (self.folder / name).mkdir()
        return Installation(
            self.folder / name,
            RECWHY_HOME=str(self.folder / "home"),
            DATABASE_URL=self.database_url,
            REDIS_URL=self.redis_url,
            PGAPPNAME=name,
        )

    @contextmanager
    def run_worker(self):
        with self.working.start("worker") as process:
            eventually(lambda: " ready." in self.working.log("worker"), seconds=120)
            yield process

    def reset(self):
        for server in (self.postgres, self.redis, self.worker, self.web):
            server.start()
        tables = ("answer", "trial", "participant", "report")
        self.query(";".join(f"DELETE FROM questionnaire_{table}" for table in tables))

    def query(self, sql, *values):
        with closing(psycopg2.connect(self.database_url)) as connection, connection:
            cursor = connection.cursor()
            cursor.execute(sql, values or None)
            return cursor.fetchall() if cursor.description else None

    def crowd(self, *more_sites):
        return crowd_at([site.url for site in (self.site, *more_sites)], self.query)

    def send(self, task, *arguments):
        with Celery(broker=self.redis_url, set_as_current=False, fixups=[]) as app:
            app.send_task(f"questionnaire.tasks.{task}", arguments)

    @contextmanager
    def holding(self, name, gate):
        with closing(psycopg2.connect(self.database_url)) as connection:
            connection.cursor().execute("SELECT pg_advisory_lock(hashtext(%s))", [name + gate])
            yield

    def waiting(self, name, events=("advisory", "transactionid", "tuple")):
        """How many of its connections wait at a gate, or for a row that is held at one."""
        found = "SELECT pid FROM pg_stat_activity WHERE application_name = %s AND wait_event IN %s"
        return len(self.query(found, name, events))

    def at_gate(self, name):
        return self.waiting(name, events=("advisory",))

    def roll_back(self, name):
        """Postgres would commit a dead process's held writes. This is as if it had died a moment sooner."""
        ending = "SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE application_name = %s"
        eventually(lambda: not self.query(ending, name))

    def id_of(self, person):
        return self.query("SELECT id FROM questionnaire_participant WHERE token = %s", person.token)[0][0]

    def planned_by(self, person):
        return self.query("SELECT planned_by FROM questionnaire_participant WHERE token = %s", person.token)[
            0
        ][0]

    def sweep_for(self, person):
        """Send a sweep once their plan is overdue, and say who then makes it."""
        overdue = "SELECT 1 FROM questionnaire_participant WHERE token = %s AND ready_at < now() - %s"
        eventually(lambda: self.query(overdue, person.token, PATIENCE))
        self.send("sweep")
        return eventually(lambda: self.planned_by(person))

    def finish_days_ago(self, days, *people):
        self.query(
            """UPDATE questionnaire_participant SET finished_at = now() - %s * interval '24 hours'
            WHERE token = ANY(%s)""",
            days,
            [person.go_to("done").token for person in people],
        )

    def reports(self):
        """For each, how many participants its results cover, or None until it is built."""
        covered = (
            "SELECT NULLIF(results, '')::json -> 'participants' FROM questionnaire_report ORDER BY as_of"
        )
        return [participants for (participants,) in self.query(covered)]
