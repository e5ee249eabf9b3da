import { readTable } from '../../../src/formats/data/read-table.ts';
import { conditionTest } from '../../../src/human/population/conditions.ts';
import { readSurvey } from '../../../src/human/population/survey.ts';
import type { Target } from '../target.ts';

const STAFF = 'id,sex,stature,age,branch\na,F,1620,30,Combat Arms\nb,M,1790,41,Support\n';

export const survey: Target = {
  file: 'a.csv',
  seeds: [
    STAFF,
    'Gender;Height (cm);weight_kg\nfemale;162,5;60\nmale;NA;80\nmale;181;0\n',
    'subjectid\tsittingheight\theight_in\n1\t880\t66\n2\t920\t70\n',
  ],
  read({ bytes, file }) {
    readSurvey(readTable(bytes, file), file);
    return undefined;
  },
};

const { people } = readSurvey(readTable(Buffer.from(STAFF), 'a.csv'), 'a.csv').population;

export const condition: Target = {
  file: 'where.txt',
  isInline: true,
  seeds: [
    'age >= 30 and branch = "Combat Arms" or stature < 160cm',
    'sex != f && id == a, stature <= 69in || weight > 60kg',
  ],
  read({ bytes }) {
    people.filter(conditionTest(Buffer.from(bytes).toString(), people, 'm'));
    return undefined;
  },
};
