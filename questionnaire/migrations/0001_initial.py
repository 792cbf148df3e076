import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Heartbeat",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("at", models.DateTimeField()),
                ("error", models.TextField(blank=True, help_text="Why that sweep failed.")),
            ],
        ),
        migrations.CreateModel(
            name="Dataset",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.SlugField(unique=True)),
                (
                    "noun",
                    models.CharField(default="item", help_text="What one item is called.", max_length=40),
                ),
                (
                    "factors",
                    models.JSONField(default=list, help_text="Pairs of a context factor and its conditions."),
                ),
                ("credit", models.TextField(blank=True)),
                ("summary", models.TextField(help_text="A study.summaries.Summary, as JSON.")),
                ("ratings_csv", models.TextField()),
                ("items_csv", models.TextField()),
                ("digest", models.CharField(max_length=64)),
                ("imported_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "owner",
                    models.ForeignKey(
                        help_text="Without one, every account may use it.",
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Cohort",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "kind",
                    models.CharField(
                        choices=[("real", "Real"), ("pilot", "Pilot"), ("simulated", "Simulated")],
                        max_length=16,
                    ),
                ),
                ("name", models.SlugField(help_text="Its kind, numbered from the second on.")),
                ("protocol", models.TextField()),
                (
                    "rating_pool",
                    models.JSONField(help_text="The items that participants may be asked to rate."),
                ),
                (
                    "analysis_settings",
                    models.JSONField(default=dict, help_text="What the researcher has chosen since."),
                ),
                ("frozen_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "dataset",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, to="questionnaire.dataset"
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="ItemImage",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "key",
                    models.CharField(
                        db_index=True, help_text="The secret part of its address.", max_length=32
                    ),
                ),
                ("content", models.BinaryField()),
                (
                    "dataset",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="images",
                        to="questionnaire.dataset",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Job",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("kind", models.CharField(max_length=32)),
                ("arguments", models.JSONField()),
                ("progress", models.FloatField(default=0)),
                ("activity", models.TextField(blank=True)),
                ("result", models.TextField(blank=True)),
                ("error", models.TextField(blank=True)),
                ("attempts", models.PositiveSmallIntegerField(default=0)),
                ("ordered_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "heard_at",
                    models.DateTimeField(help_text="The last sign of life from whoever runs it.", null=True),
                ),
                ("done_at", models.DateTimeField(null=True)),
                (
                    "owner",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, to=settings.AUTH_USER_MODEL
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Participant",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "token",
                    models.CharField(help_text="The secret in their link.", max_length=32, unique=True),
                ),
                ("seed", models.BigIntegerField()),
                ("to_rate", models.JSONField(help_text="An item and a situation for each rating page.")),
                ("situation", models.JSONField(help_text="The target situation.")),
                ("square_row", models.PositiveSmallIntegerField(null=True)),
                ("planned_by", models.CharField(blank=True, max_length=16)),
                (
                    "planning_error",
                    models.TextField(blank=True, help_text="Why the latest failed attempt to plan failed."),
                ),
                ("panel_id", models.TextField(blank=True)),
                ("panel_study", models.TextField(blank=True)),
                ("panel_session", models.TextField(blank=True)),
                ("excluded_by_rule", models.TextField(blank=True)),
                ("excluded_by_hand", models.TextField(blank=True)),
                ("consented_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "ready_at",
                    models.DateTimeField(
                        help_text="When they had told all that recommending needs.", null=True
                    ),
                ),
                ("screened_out_at", models.DateTimeField(null=True)),
                ("finished_at", models.DateTimeField(null=True)),
                (
                    "cohort",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="participants",
                        to="questionnaire.cohort",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Answer",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("step", models.CharField(max_length=16)),
                ("position", models.PositiveSmallIntegerField()),
                ("values", models.JSONField()),
                ("timing", models.JSONField(null=True)),
                ("answered_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "participant",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="answers",
                        to="questionnaire.participant",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Report",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "occasion",
                    models.CharField(
                        choices=[("nightly", "Nightly"), ("requested", "On request"), ("live", "Live")],
                        max_length=16,
                    ),
                ),
                ("as_of", models.DateTimeField()),
                (
                    "participants",
                    models.PositiveIntegerField(help_text="Those who had finished, excluded or not."),
                ),
                ("settings", models.JSONField()),
                ("results", models.TextField(blank=True)),
                ("methods", models.TextField(blank=True)),
                ("error", models.TextField(blank=True)),
                (
                    "withdrawals",
                    models.PositiveIntegerField(default=0, help_text="How often it has had to be rebuilt."),
                ),
                ("sent_at", models.DateTimeField(null=True)),
                ("built_at", models.DateTimeField(null=True)),
                (
                    "cohort",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="reports",
                        to="questionnaire.cohort",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="SpentId",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "digest",
                    models.CharField(db_index=True, help_text="A keyed hash of the id.", max_length=64),
                ),
                (
                    "cohort",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="questionnaire.cohort",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Study",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("slug", models.SlugField(unique=True)),
                (
                    "state",
                    models.CharField(
                        choices=[
                            ("draft", "Draft"),
                            ("pilot", "Pilot"),
                            ("open", "Open"),
                            ("paused", "Paused"),
                            ("closed", "Closed"),
                        ],
                        default="draft",
                        max_length=16,
                    ),
                ),
                ("protocol", models.TextField(help_text="TOML. Only a draft's can change.")),
                (
                    "recruitment",
                    models.JSONField(default=dict, help_text="No part of the protocol, so it may change."),
                ),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "dataset",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, to="questionnaire.dataset"
                    ),
                ),
                (
                    "enrolling",
                    models.ForeignKey(
                        help_text="Whom the public link adds to.",
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="questionnaire.cohort",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Membership",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "role",
                    models.PositiveSmallIntegerField(choices=[(1, "Viewer"), (2, "Editor"), (3, "Owner")]),
                ),
                (
                    "user",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, to=settings.AUTH_USER_MODEL
                    ),
                ),
                (
                    "study",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="memberships",
                        to="questionnaire.study",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="LogEntry",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("actor", models.TextField()),
                ("action", models.TextField()),
                ("at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "study",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="log",
                        to="questionnaire.study",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Invitation",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "role",
                    models.PositiveSmallIntegerField(choices=[(1, "Viewer"), (2, "Editor"), (3, "Owner")]),
                ),
                ("invitee", models.CharField(help_text="A reminder of whom it is for.", max_length=100)),
                ("key", models.CharField(max_length=32, unique=True)),
                ("expires_at", models.DateTimeField()),
                (
                    "study",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="invitations",
                        to="questionnaire.study",
                    ),
                ),
            ],
        ),
        migrations.AddField(
            model_name="cohort",
            name="study",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE, related_name="cohorts", to="questionnaire.study"
            ),
        ),
        migrations.CreateModel(
            name="Trial",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("position", models.PositiveSmallIntegerField()),
                ("style", models.TextField()),
                ("item", models.TextField()),
                ("sentence", models.TextField()),
                ("evidence", models.JSONField()),
                ("rank", models.PositiveIntegerField()),
                ("predicted", models.FloatField()),
                ("model_version", models.TextField()),
                ("fallbacks", models.TextField(blank=True, help_text="Their codes, joined by |.")),
                ("first_shown_at", models.DateTimeField(null=True)),
                (
                    "participant",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="trials",
                        to="questionnaire.participant",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Upload",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("ratings_name", models.CharField(max_length=255)),
                ("ratings", models.BinaryField(help_text="A table, or a zip.")),
                ("items_name", models.CharField(blank=True, max_length=255)),
                ("items", models.BinaryField(default=b"")),
                ("uploaded_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "owner",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, to=settings.AUTH_USER_MODEL
                    ),
                ),
            ],
        ),
        migrations.AddIndex(
            model_name="participant",
            index=models.Index(
                fields=["cohort", "square_row", "finished_at", "excluded_by_rule", "excluded_by_hand"],
                name="participant_square",
            ),
        ),
        migrations.AddIndex(
            model_name="participant",
            index=models.Index(fields=["cohort", "finished_at"], name="participant_progress"),
        ),
        migrations.AddIndex(
            model_name="participant",
            index=models.Index(
                condition=models.Q(("square_row", None)), fields=["ready_at"], name="participant_unplanned"
            ),
        ),
        migrations.AddConstraint(
            model_name="participant",
            constraint=models.UniqueConstraint(
                condition=models.Q(("panel_id", ""), _negated=True),
                fields=("cohort", "panel_id"),
                name="one_panel_id_a_cohort",
            ),
        ),
        migrations.AddConstraint(
            model_name="answer",
            constraint=models.UniqueConstraint(
                fields=("participant", "step", "position"), name="one_answer_a_page"
            ),
        ),
        migrations.AddConstraint(
            model_name="report",
            constraint=models.UniqueConstraint(
                condition=models.Q(("occasion", "nightly")),
                fields=("cohort", "as_of"),
                name="one_report_a_night",
            ),
        ),
        migrations.AddConstraint(
            model_name="membership",
            constraint=models.UniqueConstraint(fields=("study", "user"), name="one_role_a_study"),
        ),
        migrations.AddConstraint(
            model_name="cohort",
            constraint=models.UniqueConstraint(fields=("study", "name"), name="one_cohort_a_name"),
        ),
        migrations.AddConstraint(
            model_name="trial",
            constraint=models.UniqueConstraint(
                fields=("participant", "position"), name="one_trial_a_position"
            ),
        ),
        migrations.AddConstraint(
            model_name="trial",
            constraint=models.UniqueConstraint(fields=("participant", "item"), name="one_trial_an_item"),
        ),
    ]
