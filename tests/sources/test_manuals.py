"""The forms that software's manuals are written in."""

import pytest

MDX = """\
---
title: Kestrel K2
---
import Tabs from '@theme/Tabs';
import {
  Card,
} from 'card';

## Range {#range}

import duties are not included.

<Tabs
  values={[{label: 'a > b', value: 1}]}>
  <TabItem label="Standard">
    It goes **70 km** on <Term id="a">one charge</Term>.

    - It folds
  </TabItem>
</Tabs>

{/* It flies.

It swims. */}

Write `<Tabs>` for tabs.

```jsx
import Card from 'card';
```
"""
RST = """\
Kestrel K2
==========

It is a :class:`~shop.Bicycle` [#]_, as :ref:`the guide <guide>` and :pep:`8` say. It weighs |weight|.

.. |weight| replace:: 18 kg
.. [#] Weighed dry.

.. toctree::
   :hidden:

   other

Range
-----

.. A comment.

.. versionchanged:: 2.1 It goes
   further.

.. py:function:: fold(*parts)
   :noindex:

   Folds the *frame*.

.. list-table::
   :header-rows: 1
   :unknown: x

   * - Version
     - Range
   * - Standard
     - 70 km

.. code-block:: python
   :linenos:

   fold()
"""


def test_mdx_is_read_without_its_code(read):
    [document] = read("k2.mdx", MDX)
    assert {sentence.section for sentence in document.sentences} == {"Range"}
    assert [sentence.text for sentence in document.sentences] == [
        "import duties are not included.",
        "Standard",
        "It goes 70 km on one charge.",
        "It folds",
        "Write <Tabs> for tabs.",
        "import Card from 'card';",
    ]


@pytest.mark.parametrize(
    "text",
    [
        ":::tip[Care]\nIt **folds**.\n:::\nIt is red.",
        ":::{note} Care\nIt **folds**.\n:::\nIt is red.",
        '!!! note "Care"\n\n    It **folds**.\n\nIt is red.',
        '=== "Care"\n    ??? tip\n        It **folds**.\nIt is red.',
        "Care\n\n> [!NOTE]\n> It **folds**.\n\nIt is red.",
    ],
)
def test_call_outs_are_prose(sentences, text):
    assert sentences("a.md", text) == ["Care", "It folds.", "It is red."]


def test_restructured_text_with_sphinx_additions(read):
    [document] = read("k2.rst", RST)
    assert document.title == "Kestrel K2"
    assert [(sentence.section, sentence.text) for sentence in document.sentences] == [
        (None, "It is a Bicycle, as the guide and PEP 8 say."),
        (None, "It weighs 18 kg."),
        (None, "Weighed dry."),
        ("Range", "Changed in version 2.1."),
        ("Range", "It goes further."),
        ("Range", "fold(*parts)"),
        ("Range", "Folds the frame."),
        ("Range", "Version: Standard; Range: 70 km."),
        ("Range", "fold()"),
    ]


@pytest.mark.parametrize(
    "directive",
    [
        ".. include:: {}",
        ".. raw:: html\n   :file: {}",
        ".. csv-table::\n   :file: {}",
    ],
)
def test_restructured_text_opens_no_other_file(save, sentences, directive):
    other = save("other.txt", "Hidden words.")
    assert sentences("a.rst", f"It folds.\n\n{directive.format(other)}\n") == ["It folds."]
