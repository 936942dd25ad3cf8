import textwrap

from psion_splitter.py2opl import transpile
from py2opl.runner import write_sample


def test_names_comments_and_shape_are_kept(tmp_path):
    methods = '''
        def count_full(self, at_least: Int) -> Int:
            """Count the cells that are full."""
            full_cells = 0
            for slot in range(1, LIMIT + 1):
                # Empty cells never count.
                if self.excess(slot, at_least) >= 2 * 3 - 6:
                    full_cells += 1
                elif not self.ready:
                    break  # the rest are stale
            return full_cells

        @inline
        def excess(self, cell: Int, floor: Int) -> Int:
            return self.cells[cell] - floor
    '''
    expected = """
        REM Count the cells that are full.
        PROC CountFull%:(atLeast%)
          LOCAL fullCells%,slot%
          fullCells%=0
          slot%=1
          WHILE slot%<=KLimit%
            REM Empty cells never count.
            IF cells%(slot%)-atLeast%>=0
              fullCells%=fullCells%+1
            ELSEIF NOT ready%
              REM the rest are stale
              BREAK
            ENDIF
            slot%=slot%+1
          ENDWH
          RETURN fullCells%
        ENDP
    """
    assert textwrap.dedent(expected) in transpile(write_sample(tmp_path, methods), "Sample").opl


def test_a_string_becomes_a_constant_for_the_app(tmp_path):
    path = tmp_path / "names.py"
    path.write_text("from typing import Final\nLEVELS: Final = 'a,\"b\"'\nclass Names: 'None.'\n")
    assert 'CONST KLevels$="a,""b"""' in transpile(path, "Names").opl
