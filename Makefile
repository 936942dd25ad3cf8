PYTHON ?= python3

.PHONY: sis play test lint clean

# The steps are in Python, so that Windows can take them too.
sis play test lint:
	$(PYTHON) tools/make.py $@

clean:
	find build -mindepth 1 ! -name .gitignore -delete
