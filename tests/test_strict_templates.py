"""The check that every other test relies on to find undefined variables."""

import pytest
from django.template import Context, Engine

from tests.strict_templates import watching


class Hero:
    name = "Anabel"
    player = None

    def greet(self, other):
        return other

    @property
    def broken(self):
        raise ValueError


def faults_of(source):
    with watching() as faults:
        Engine.get_default().from_string(source).render(Context({"hero": Hero(), "row": {}, "rows": []}))
    return faults


@pytest.mark.parametrize(
    "source",
    [
        "{{ busy }}",
        "{{ hero.nmae }}",
        "{{ hero.player.name }}",
        "{{ row.busy }}",
        "{{ rows.0 }}",
        "{{ hero.greet }}",
        "{{ busy|lower }}",
        "{% if hero.name|add:busy %}{% endif %}",
        "{% with a=busy %}{% endwith %}",
        '{% include "core/_messages.html" with messages=rows other=busy %}',
        "{% for a in busy %}{% endfor %}",
        "{% regroup rows by name as groups %}{% regroup busy by name as groups %}",
        "{% url 'join' busy as address %}",
        "{% blocktranslate %}{{ busy }}{% endblocktranslate %}",
        "{% blocktranslate with a=busy %}{{ a }}{% endblocktranslate %}",
        "{% if hero.busy %}{% endif %}",
        "{% if hero and not hero.busy %}{% endif %}",
        "{% if hero and hero.broken %}{% endif %}",
        "{% if nobody_gives_this %}{% endif %}",
        "{% if row.nobody_gives_this %}{% endif %}",
        "{% if hero %}{{ busy }}{% endif %}",
        "{% firstof hero.busy 'a' %}",
        "{{ hero.busy|default:'a' }}",
    ],
)
def test_it_is_noted(source):
    assert len(faults_of(source)) == 1


@pytest.mark.parametrize(
    "source",
    [
        "{{ hero.name }} {{ hero.player }}",
        "{% if busy %}{{ busy }}{% endif %}",
        "{% if busy.name or row.busy or rows.0 or hero.player.name %}{% endif %}",
        "{% firstof busy hero.player.name 'a' %}",
        "{{ busy|default:'a' }}",
    ],
)
def test_a_template_may_ask_whether_something_is_there(source):
    assert faults_of(source) == set()
